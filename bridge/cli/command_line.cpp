#include "bridge/cli/command_line.hpp"

#include <fmt/core.h>

#include <boost/program_options.hpp>
#include <filesystem>
#include <sstream>

#include "bridge/cli/config_file.hpp"
#include "bridge/cli/forms.hpp"
#include "bridge/platform/paths.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {
namespace {

namespace fs = std::filesystem;
namespace po = boost::program_options;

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

/// Null if there is none.
const OptionForm* option_named(const std::string& name) {
  const auto* const found =
      std::find_if(option_forms.begin(), option_forms.end(),
                   [&](const OptionForm& option) { return option.name == name; });
  return found == option_forms.end() ? nullptr : found;
}

bool may_stand_in_file(const std::string& name) {
  if (name == "version") return true;  // Of the file's format.
  const OptionForm* const option = option_named(name);
  return option != nullptr && option->value != nullptr && name != "config";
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

void add_value(std::map<std::string, std::vector<CommandLine::Value>>& values,
               const std::string& name, const CommandLine::Value& value) {
  if (values.contains(name) && name != "option" && name != "opponent")
    value.refuse("it is given twice");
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
    if (!suits(*option_named(name), command_))
      given.front().refuse("this command does not take it");
  }
  if (const auto token = value("lichess-token"))
    token->refuse(
        "other users can read a command line, so put it in the configuration, or set "
        "LICHESS_TOKEN");
  try {
    if (const auto config = value("config")) read_config(config->text);
  } catch (const InputError& error) {
    if (!is_stop()) throw;
    config_fault_ = error.what();
  }
}

bool CommandLine::is_stop() const {
  return command_ == "arm" && text::lower(text::trim(text::join(operands_, " "))) == "stop";
}

// One file serves every command, so it may hold options that this one has no use for.
void CommandLine::read_config(const std::string& file) {
  const std::string folder = platform::path_from(fs::current_path(), file).parent_path().string();
  std::map<std::string, std::vector<Value>> in_file;
  for (const ConfigLine& line : parse_config(file, text::read_file(file, 1))) {
    const Value given{
        line.value, folder,
        (line.name.starts_with("lip_") ? "the name" : text::quote(line.name)) + " in " + line.place,
        true};
    if (!may_stand_in_file(line.name))
      given.refuse(
          "a file cannot give such an option; 'ajeeb-bridge --help' lists those that take a value");
    add_value(in_file, line.name, given);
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
  try {
    return text::choose("it", given->text, {choices.begin(), choices.end()});
  } catch (const InputError& error) {
    given->refuse(error.what());
  }
}

}  // namespace ajeeb::cli
