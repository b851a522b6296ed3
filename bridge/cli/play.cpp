#include "bridge/cli/context.hpp"
#include "bridge/console/console.hpp"
#include "bridge/platform/log.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::cli {
namespace {

constexpr int default_move_time = 1000;
constexpr int longest_move_time = 3'600'000;
constexpr int greatest_depth = 100;

table::Hands read_people(const CommandLine& line) {
  constexpr std::array<std::string_view, 3> names = {"white", "black", "both"};
  const std::string_view side = names.at(line.choice("side", names).value_or(0));
  return {side != "black", side != "white"};
}

table::GameRecord read_fresh_game(const CommandLine& line) {
  constexpr std::array<std::string_view, 1> games = {"chess"};
  table::GameRecord record{.kind = std::string(games.at(line.choice("game", games).value_or(0)))};
  if (const auto fen = line.value("fen")) record.start = fen->text;
  return table::make_game(record)->record();
}

std::string read_limits(const CommandLine& line) {
  const auto depth = line.number("depth", 1, greatest_depth);
  const auto time = line.number("movetime", 1, longest_move_time);
  std::vector<std::string> limits;
  if (depth) limits.push_back("depth " + std::to_string(*depth));
  if (time || !depth)
    limits.push_back("movetime " + std::to_string(time.value_or(default_move_time)));
  return text::join(limits, " ");
}

std::vector<uci::OptionChange> read_engine_options(const CommandLine& line) {
  std::vector<uci::OptionChange> changes;
  if (const auto evaluator = line.value("evaluator"))
    changes.push_back({"Evaluator", evaluator->text});
  for (const CommandLine::Value& option : line.all("option")) {
    const std::string_view text = option.text;
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
      option.refuse("it takes NAME=VALUE, not " + text::quote(text));
    changes.push_back({std::string(text::trim(text.substr(0, equals))),
                       std::string(text::trim(text.substr(equals + 1)))});
  }
  return changes;
}

bool has_console_game_to_resume(const host::Welcome& welcome) {
  return welcome.owner == table::Seat::console &&
         table::is_unfinished(*table::make_game(welcome.game));
}

}  // namespace

int run_play(Context& context) {
  const CommandLine& line = context.line;
  console::Console::Setup setup;
  setup.people = read_people(line);
  setup.fresh = read_fresh_game(line);
  const std::string limits = read_limits(line);
  const std::vector<uci::OptionChange> options = read_engine_options(line);

  host::Guest guest(context.loop, context.folder, {});
  context.join(guest);
  const host::Welcome& welcome = guest.welcome();
  const bool resume =
      !line.has("replace") && !line.has("fen") && has_console_game_to_resume(welcome);
  setup.showing = {.seat = table::Seat::console,
                   .game = resume ? welcome.game : setup.fresh,
                   .replace = line.has("replace")};
  if (context.wishes.arm_plays.value_or(welcome.settings.arm_plays) == host::ArmPlays::engine)
    setup.showing.hands = setup.people;
  if (const std::string message = guest.ask({host::Verb::status}).status.message; !message.empty())
    log::info(message);

  gui::EnginePlayer engine(context.loop, welcome.settings.engine, options, limits);
  console::Console(context.loop, guest, engine, setup).run();
  if (!context.loop.interrupted()) Context::let_arm_finish(guest);
  return exit_done;
}

}  // namespace ajeeb::cli
