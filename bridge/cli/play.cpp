#include "bridge/cli/context.hpp"
#include "bridge/console/console.hpp"
#include "bridge/platform/log.hpp"
#include "bridge/table/hidden_game.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::cli {
namespace {

constexpr int default_move_time = 1000;
constexpr int longest_move_time = 3'600'000;
constexpr int greatest_depth = 100;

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

/// The game that the command line asks for. Its rules are taken out of the engine's `options`.
table::GameRecord read_terms(const CommandLine& line, std::vector<uci::OptionChange>& options) {
  table::GameRecord terms{.kind = std::string(table::game_names.at(
                              line.choice("game", table::game_names).value_or(0)))};
  if (const auto fen = line.value("fen")) terms.start = fen->text;
  std::erase_if(options, [&](const uci::OptionChange& option) {
    if (text::same_ignoring_case(option.name, "UCI_Variant"))
      throw UsageError("--option: choose the game with --game");
    const bool is_rule = text::same_ignoring_case(option.name, table::HiddenGame::rule_tag);
    if (is_rule) terms.tags[table::HiddenGame::rule_tag] = text::lower(option.value);
    return is_rule;
  });
  static_cast<void>(table::make_game(terms));
  return terms;
}

/// Whether the table has an unfinished console game that fits all that was asked for.
bool resumes(const CommandLine& line, const table::GameRecord& terms,
             const host::Welcome& welcome) {
  const table::GameRecord& game = welcome.game;
  const auto fits = [&](const auto& tag) {
    return !game.tags.contains(tag.first) || game.tags.at(tag.first) == tag.second;
  };
  return !line.has("replace") && !line.has("fen") &&
         (!line.has("game") || terms.kind == game.kind) &&
         std::all_of(terms.tags.begin(), terms.tags.end(), fits) &&
         welcome.owner == table::Seat::console && table::is_unfinished(*table::make_game(game));
}

}  // namespace

int run_play(Context& context) {
  const CommandLine& line = context.line;
  const std::string limits = read_limits(line);
  std::vector<uci::OptionChange> options = read_engine_options(line);
  const auto seed = line.number("deal-seed", 1, std::numeric_limits<int>::max());
  console::Console::Setup setup;
  setup.terms = read_terms(line, options);
  setup.dice = chess::Dice(seed ? static_cast<std::uint64_t>(*seed) : chess::Dice::fresh_seed());
  // Changing sides in a game with secrets would give them away, so it counts as another game.
  if (const auto side = line.choice("side", table::people_names))
    setup.terms.tags[table::people_tag] = table::people_names.at(*side);

  host::Guest guest(context.loop, context.folder, {});
  context.join(guest);
  const host::Welcome& welcome = guest.welcome();
  const bool resume = resumes(line, setup.terms, welcome);
  if (resume) {
    setup.terms.kind = welcome.game.kind;
    setup.terms.tags.insert(welcome.game.tags.begin(), welcome.game.tags.end());
  }
  if (setup.terms.kind != "hidden" &&
      (seed || setup.terms.tags.contains(table::HiddenGame::rule_tag)))
    throw UsageError("--deal-seed and the option FailedCapture go with --game hidden");
  const std::string people = setup.terms.tags.try_emplace(table::people_tag, "white").first->second;
  setup.people = {people != "black", people != "white"};

  const std::unique_ptr<table::Game> game =
      resume ? table::make_game(welcome.game) : table::begin_game(setup.terms, setup.dice);
  setup.showing = {
      .seat = table::Seat::console, .game = game->record(), .replace = line.has("replace")};
  if (context.wishes.arm_plays.value_or(welcome.settings.arm_plays) == host::ArmPlays::engine)
    setup.showing.hands = setup.people;
  if (const std::string message = guest.ask({host::Verb::status}).status.message; !message.empty())
    log::info(message);

  for (const uci::OptionChange& option : game->engine_options()) options.push_back(option);
  gui::EnginePlayer engine(context.loop, welcome.settings.engine, options, limits);
  console::Console(context.loop, guest, engine, setup).run();
  if (!context.loop.interrupted()) Context::let_arm_finish(guest);
  return exit_done;
}

}  // namespace ajeeb::cli
