#include "bridge/cli/game_options.hpp"

namespace ajeeb::cli {
namespace {

constexpr int longest_move_time = 3'600'000;

bool names_a_rule(const std::string& name) {
  return std::any_of(games::kinds().begin(), games::kinds().end(), [&](const games::Kind& kind) {
    return !kind.rule_tag.empty() && text::same_ignoring_case(name, kind.rule_tag);
  });
}

/// Those that the table sets itself go into the wish.
void read_engine_options(const CommandLine& line, session::OpenConsole& asked) {
  for (const CommandLine::Value& option : line.all("option")) {
    const std::string_view text = option.text;
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
      option.refuse("it takes NAME=VALUE, not " + text::quote(text));
    const uci::OptionChange change{std::string(text::trim(text.substr(0, equals))),
                                   std::string(text::trim(text.substr(equals + 1)))};
    if (text::same_ignoring_case(change.name, "UCI_Variant"))
      option.refuse("the table chooses UCI_Variant, to suit its game");
    if (text::same_ignoring_case(change.name, "Evaluator")) {
      asked.options.evaluator = change.value;
    } else if (!names_a_rule(change.name)) {
      asked.play_options.options.push_back(change);
    } else if (line.command() == "play") {
      asked.options.rule = text::lower(change.value);
    } else if (!option.in_file) {
      option.refuse("choose " + change.name + " on the page, with each new game");
    }
  }
}

void read_game_options(const CommandLine& line, session::OpenConsole& asked) {
  session::GameOptions& game_options = asked.options;
  std::vector<std::string_view> games;
  for (const games::Kind& kind : games::kinds()) games.emplace_back(kind.name);
  games.emplace_back("chess960");
  if (const auto index = line.choice("game", games)) {
    game_options.chess960 = *index == games.size() - 1;
    game_options.kind = game_options.chess960 ? "chess" : games.at(*index);
  }
  if (const auto index = line.choice("side", games::people_names))
    game_options.people = games::people_names.at(*index);
  if (const auto fen = line.value("fen")) game_options.start = fen->text;
  if (const auto evaluator = line.value("evaluator")) game_options.evaluator = evaluator->text;
  game_options.depth = line.number("depth", 1, session::greatest_depth);
  game_options.replace = line.has("replace");
  asked.play_options.advise = line.has("advise");
  asked.play_options.deal_seed = line.number("deal-seed", 1, std::numeric_limits<int>::max());
}

}  // namespace

std::optional<session::TimeControl> read_clock(const CommandLine& line, const std::string& option) {
  const std::optional<CommandLine::Value> given = line.value(option);
  if (!given) return std::nullopt;
  try {
    return session::TimeControl::parse(given->text);
  } catch (const InputError& error) {
    given->refuse(error.what());
  }
}

session::OpenConsole read_session_options(const Context& context) {
  const CommandLine& line = context.line;
  session::OpenConsole asked;
  session::GameOptions& game_options = asked.options;
  if (line.command() == "play") read_game_options(line, asked);
  read_engine_options(line, asked);
  asked.play_options.move_time = line.number("movetime", 1, longest_move_time);
  if (const auto elo = line.value("elo"))
    game_options.elo = elo->text == "full" ? 0 : line.number("elo", 1, session::greatest_elo);
  game_options.clock = read_clock(line, "clock");
  if (const auto index = line.choice("warn", std::array<std::string_view, 2>{"off", "on"}))
    game_options.warns = *index == 1;
  if (context.requested.arm_plays)
    game_options.by_hand = context.requested.arm_plays == host::ArmPlays::engine;

  // Whoever describes an opponent means all of it, and no handicap that is left from last time.
  if (game_options.describes_opponent()) {
    game_options.engine = "";
    game_options.evaluator = game_options.evaluator.value_or("");
    game_options.depth = game_options.depth.value_or(0);
    game_options.elo = game_options.elo.value_or(0);
  } else {
    asked.play_options.full_strength = asked.play_options.advise;
  }
  return asked;
}

void await_engine(host::Client& client) {
  client.ask(session::StartEngine{});
  const session::Opponent& opponent = client.scene().opponent;
  client.await(
      [&](const host::Status&) { return !opponent.name.empty() || !opponent.fault.empty(); });
  if (!opponent.fault.empty()) throw std::runtime_error(opponent.fault);
}

}  // namespace ajeeb::cli
