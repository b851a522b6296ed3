#include "bridge/cli/command_line.hpp"

#include <fmt/core.h>

#include <boost/program_options.hpp>
#include <filesystem>
#include <sstream>

#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {
namespace {

namespace fs = std::filesystem;
namespace po = boost::program_options;

struct CommandForm {
  std::string_view name;
  std::string_view operands;
  std::string_view purpose;
};

constexpr std::array<CommandForm, 7> command_forms = {{
    {"", "", "Speak UCI on standard input and output: what a GUI loads."},
    {"serve", "", "Run the daemon, which keeps the arm's port open and serves the web page."},
    {"play", "", "Play against the engine at the console."},
    {"status", "", "Show the game, the board and what the arm is doing."},
    {"replay", "FILE", "Play a PGN or PDN game on the arm."},
    {"arm", "stop | resume | park | reset | move MOVE | sync [FEN|slots] | test SQUARE",
     "stop    freeze, and keep the grip\n"
     "      resume  go on after a stop, or after doing what was asked\n"
     "      park    lift, and go to the rest pose\n"
     "      reset   arrange the pieces as the game has them\n"
     "      move    enter a last move that a GUI never sent\n"
     "      sync    state what stands on the board; by default, the game's position\n"
     "              or, with 'slots', that those are empty but for any spare queens\n"
     "      test    hover slowly over a square"},
    {"calibrate", "[check FILE | fit FILE --out FILE]",
     "Teach the arm its board with the keyboard, into --out or --calibration. It can be left and "
     "resumed.\n"
     "      check   name what is wrong with a calibration\n"
     "      fit     complete a file that has about nine squares"},
}};

struct OptionForm {
  const char* name;
  const char* value;    ///< Null for a switch.
  const char* command;  ///< Null if every command takes it.
  const char* purpose;
};

constexpr std::array<OptionForm, 30> option_forms = {{
    {"port", "DEVICE|sim|none", nullptr, "the arm's serial port (default: sim, the simulated arm)"},
    {"calibration", "FILE|default", nullptr, "the arm's angles; a real arm needs one"},
    {"engine", "COMMAND", nullptr, "the UCI engine (default: the ajeeb beside this program)"},
    {"arm-plays", "both|engine", nullptr, "whose moves the arm makes (default: both)"},
    {"arm-speed", "PERCENT", nullptr, "slow all motion; 1 to 100"},
    {"sim-speed", "N|max", nullptr, "run the simulated arm at N times real time (default: max)"},
    {"state-dir", "DIR", nullptr, "holds the saved game, the log and the daemon's socket"},
    {"config", "FILE", nullptr, "read options from lines of 'name = value'"},
    {"help", nullptr, nullptr, "show this text"},
    {"version", nullptr, nullptr, "show the version"},
    {"json", nullptr, "status", "print one line of JSON"},
    {"index", "N", "replay", "which game of the file; the first is 1"},
    {"out", "FILE", "calibrate", "where to write the calibration; an earlier file is kept as .bak"},
    {"svg", "FILE", "calibrate", "with check: draw each square's error as a map"},
    {"replace", nullptr, "play replay", "end an unfinished game that is on the table"},
    {"side", "white|black|both", "play", "what you play (default: as last time; at first, white)"},
    {"game", "GAME", "play", "chess, hidden (hidden-value chess) or checkers"},
    {"deal-seed", "N", "play", "makes the deals of hidden-value chess repeatable"},
    {"fen", "FEN", "play", "start from this position"},
    {"evaluator", "NAME", "play", "the engine's Evaluator option"},
    {"depth", "N", "play", "the engine searches this many plies"},
    {"advise", nullptr, "play", "at the engine's turns, choose among its five best moves"},
    {"elo", "N|full", "play serve", "the engine's level (default: as last time; at first, 400)"},
    {"speak", nullptr, "play serve", "read the game aloud through espeak-ng"},
    {"http", "HOST:PORT|none", "serve", "where the page is (default: 127.0.0.1:8642)"},
    {"token", "TEXT", "serve", "the page's password; needed beyond loopback"},
    {"minecraft", "HOST[:PORT]", "serve", "build the board in this Minecraft Pi world (port 4711)"},
    {"minecraft-origin", "X,Y,Z", "serve",
     "a1's outer corner (default: as last time, or by the player)"},
    {"movetime", "MS", "play serve", "the engine's time for a move (default: 1000)"},
    {"option", "NAME=VALUE", "play serve", "set an option of the engine; may be repeated"},
}};

bool suits(const OptionForm& option, std::string_view command) {
  if (option.command == nullptr) return true;
  const auto takers = text::split(option.command, ' ');
  return std::find(takers.begin(), takers.end(), command) != takers.end();
}

template <class Filter>
po::options_description describe_options(Filter wanted) {
  constexpr unsigned line_length = 100;
  po::options_description description("Options", line_length);
  for (const OptionForm& option : option_forms) {
    if (!wanted(option)) continue;
    if (option.value == nullptr) {
      description.add_options()(option.name, option.purpose);
    } else {
      description.add_options()(option.name, po::value<std::string>()->value_name(option.value),
                                option.purpose);
    }
  }
  return description;
}

const OptionForm& option_named(const std::string& name) {
  return *std::find_if(option_forms.begin(), option_forms.end(),
                       [&](const OptionForm& option) { return option.name == name; });
}

std::vector<po::option> parse_words(const std::vector<std::string>& words) {
  namespace style = po::command_line_style;
  try {
    // With no short options, a lone "-" in a FEN is an operand.
    return po::command_line_parser(words)
        .options(describe_options([](const OptionForm&) { return true; }))
        .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
        .run()
        .options;
  } catch (const po::error& error) {
    throw UsageError(text::one_line(error.what()));
  }
}

/// A value may stand in quotes. A command with quotes around several of its words keeps them.
std::string unquoted(const std::string& value) {
  const bool quoted = value.size() >= 2 && (value.front() == '"' || value.front() == '\'') &&
                      value.find(value.front(), 1) == value.size() - 1;
  return quoted ? value.substr(1, value.size() - 2) : value;
}

void add_value(std::map<std::string, std::vector<CommandLine::Value>>& values,
               const std::string& name, const CommandLine::Value& value) {
  if (values.contains(name) && name != "option") value.refuse("it is given twice");
  values[name].push_back(value);
}

}  // namespace

void CommandLine::Value::refuse(const std::string& cause) const {
  if (in_file) throw InputError(origin + ": " + cause);
  throw UsageError(origin + ": " + cause);
}

CommandLine::CommandLine(const std::vector<std::string>& words) {
  for (const po::option& option : parse_words(words)) {
    const std::string text = option.value.empty() ? "" : option.value.front();
    if (text == "-h" && option.string_key.empty()) {
      values_["help"];
    } else if (option.string_key.empty()) {
      operands_.push_back(text);
    } else {
      add_value(values_, option.string_key,
                {text, fs::current_path().string(), "--" + option.string_key, false});
    }
  }
  if (!operands_.empty()) {
    command_ = operands_.front();
    operands_.erase(operands_.begin());
  }

  const auto* const form =
      std::find_if(command_forms.begin(), command_forms.end(),
                   [&](const CommandForm& known) { return known.name == command_; });
  if (form == command_forms.end()) throw UsageError("unknown command " + text::quote(command_));
  if (has("help") || has("version")) return;
  if (form->operands.empty() && !operands_.empty())
    throw UsageError("unexpected word " + text::quote(operands_.front()));
  for (const auto& [name, given] : values_) {
    if (!suits(option_named(name), command_)) given.front().refuse("this command does not take it");
  }
  if (const auto config = value("config")) read_config(config->text);
}

// One file serves every command, so it may hold options that this one has no use for.
void CommandLine::read_config(const std::string& file) {
  const std::string contents = text::read_file(file, 1);
  po::options_description description = describe_options([](const OptionForm& option) {
    return option.value != nullptr && option.name != std::string_view("config");
  });
  description.add_options()("version", po::value<std::string>());

  std::map<std::string, std::vector<Value>> in_file;
  int number = 0;
  for (const std::string_view line : text::split(contents, '\n')) {
    const std::string place = fmt::format("{}, line {}", file, ++number);
    std::istringstream stream{std::string(line)};
    try {
      for (const po::option& option : po::parse_config_file(stream, description).options) {
        add_value(in_file, option.string_key,
                  {unquoted(option.value.front()), fs::absolute(file).parent_path().string(),
                   text::quote(option.string_key) + " in " + place, true});
      }
    } catch (const po::invalid_config_file_syntax&) {
      throw InputError(place + ": " + text::quote(line) + " is not like 'name = value'");
    } catch (const po::error& error) {
      throw InputError(place + ": " + text::one_line(error.what()));
    }
  }
  if (const auto version = in_file.extract("version");
      version && version.mapped().front().text != "1") {
    version.mapped().front().refuse("this release reads only version 1");
  }
  values_.merge(in_file);
}

std::string CommandLine::help() const {
  std::ostringstream text;
  text << "Usage:\n";
  for (const CommandForm& form : command_forms) {
    if (!command_.empty() && form.name != command_) continue;
    text << "  " << text::trim(fmt::format("ajeeb-bridge {} {}", form.name, form.operands))
         << "\n      " << form.purpose << '\n';
  }
  text << '\n'
       << describe_options([&](const OptionForm& option) { return suits(option, command_); });
  if (command_.empty()) text << "\n'ajeeb-bridge COMMAND --help' lists a command's own options.\n";
  return text.str();
}

std::vector<CommandLine::Value> CommandLine::all(const std::string& option) const {
  return has(option) ? values_.at(option) : std::vector<Value>();
}

std::optional<CommandLine::Value> CommandLine::value(const std::string& option) const {
  return has(option) ? std::optional(values_.at(option).front()) : std::nullopt;
}

std::optional<int> CommandLine::number(const std::string& option, int least, int most) const {
  const auto given = value(option);
  if (!given) return std::nullopt;
  const auto number = text::to_integer(given->text);
  if (!number || *number < least || *number > most) {
    given->refuse(fmt::format("it takes a number from {} to {}, not {}", least, most,
                              text::quote(given->text)));
  }
  return static_cast<int>(*number);
}

std::optional<std::size_t> CommandLine::choice(const std::string& option,
                                               std::span<const std::string_view> choices) const {
  const auto given = value(option);
  if (!given) return std::nullopt;
  const auto index = text::find_name<std::size_t>(choices, text::lower(given->text));
  if (!index)
    given->refuse("it takes " + text::join({choices.begin(), choices.end()}, " or ") + ", not " +
                  text::quote(given->text));
  return index;
}

}  // namespace ajeeb::cli
