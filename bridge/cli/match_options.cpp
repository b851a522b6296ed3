#include "bridge/cli/match_options.hpp"

namespace ajeeb::cli {
namespace {

constexpr int longest_move_time = 3'600'000;

bool names_a_rule(const std::string& name) {
  return std::any_of(table::kinds().begin(), table::kinds().end(), [&](const table::Kind& kind) {
    return !kind.rule_tag.empty() && text::same_ignoring_case(name, kind.rule_tag);
  });
}

/// Those that the table sets itself go into the wish.
void read_engine_options(const CommandLine& line, match::Order& order) {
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
      order.wish.evaluator = change.value;
    } else if (!names_a_rule(change.name)) {
      order.tuning.options.push_back(change);
    } else if (line.command() == "play") {
      order.wish.rule = text::lower(change.value);
    } else if (!option.in_file) {
      option.refuse("choose " + change.name + " on the page, with each new game");
    }
  }
}

void read_game_options(const CommandLine& line, match::Order& order) {
  match::Wish& wish = order.wish;
  std::vector<std::string_view> games;
  for (const table::Kind& kind : table::kinds()) games.emplace_back(kind.name);
  if (const auto index = line.choice("game", games)) wish.kind = games.at(*index);
  if (const auto index = line.choice("side", table::people_names))
    wish.people = table::people_names.at(*index);
  if (const auto fen = line.value("fen")) wish.start = fen->text;
  if (const auto evaluator = line.value("evaluator")) wish.evaluator = evaluator->text;
  wish.depth = line.number("depth", 1, match::greatest_depth);
  wish.replace = line.has("replace");
  order.tuning.advise = line.has("advise");
  order.tuning.deal_seed = line.number("deal-seed", 1, std::numeric_limits<int>::max());
}

}  // namespace

match::Order read_match_options(const Context& context) {
  const CommandLine& line = context.line;
  match::Order order{match::Action::sit};
  match::Wish& wish = order.wish;
  if (line.command() == "play") read_game_options(line, order);
  read_engine_options(line, order);
  order.tuning.move_time = line.number("movetime", 1, longest_move_time);
  if (const auto elo = line.value("elo"))
    wish.elo = elo->text == "full" ? 0 : line.number("elo", 1, match::greatest_elo);
  if (context.wishes.arm_plays) wish.by_hand = context.wishes.arm_plays == host::ArmPlays::engine;

  // Whoever describes an opponent means all of it, and no handicap that is left from last time.
  if (wish.evaluator || wish.depth || wish.elo || order.tuning.advise) {
    wish.evaluator = wish.evaluator.value_or("");
    wish.depth = wish.depth.value_or(0);
    wish.elo = wish.elo.value_or(0);
  }
  return order;
}

void await_engine(host::Guest& guest) {
  guest.ask(host::request_for({match::Action::prepare}));
  const match::Opponent& opponent = guest.scene().opponent;
  guest.await(
      [&](const host::Status&) { return !opponent.name.empty() || !opponent.fault.empty(); });
  if (!opponent.fault.empty()) throw std::runtime_error(opponent.fault);
}

}  // namespace ajeeb::cli
