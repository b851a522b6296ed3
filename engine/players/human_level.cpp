#include "engine/players/human_level.hpp"

#include <cmath>

#include "engine/policy/policy_network.hpp"

namespace ajeeb::search {
namespace {

struct HumanLevel {
  double temperature;  ///< At 1, moves are drawn as often as the policy expects them.
  double trust;        ///< What the search's opinion counts beside the policy's.
  double nodes;
  double candidates;  ///< How many of the policy's moves are searched.
  /// In a won ending, the half-moves without progress, for each man on the board, after which it
  /// stops playing by habit and works out the win.
  double patience;
  double technique;  ///< The nodes that it then searches.
};

/// From the least rating to the greatest, in even steps. docs/reference/figures.md has what they
/// measure.
constexpr std::array<HumanLevel, 6> human_levels = {{{2.0, 0.1, 10, 3, 6, 150},
                                                     {1.22, 0.2, 20, 3, 2.5, 600},
                                                     {1.03, 0.4, 40, 3, 1.2, 2000},
                                                     {0.98, 1.0, 140, 4, 1.0, 4000},
                                                     {0.87, 3.3, 450, 5, 0.8, 7000},
                                                     {0.76, 10, 1700, 6, 0.6, 10'000}}};

/// Enough to mate a bare king.
constexpr std::uint64_t mating_nodes = 4000;
/// This takes well under 50 ms.
constexpr std::uint64_t most_nodes = 12'000;

struct DrawnMove {
  chess::Move move;
  double appeal;
};

/// People of every rating open by habit: beginners know the usual first moves, and masters do not
/// share the network's taste in them. So temperature and trust set in over the first moves.
double phased_in(double first, double later, const chess::Position& position) {
  constexpr double opening_moves = 8;
  return std::lerp(first, later, std::min((position.fullmove_number() - 1) / opening_moves, 1.0));
}

/// The greatest of some logits, each with such noise added, is a fair draw from their softmax.
double gumbel_noise(chess::Rng& rng) {
  constexpr std::size_t steps = 1U << 24;
  return -std::log(-std::log((static_cast<double>(rng.below(steps)) + 0.5) / steps));
}

/// A pawn matters less as the lead grows, but always a little.
double utility(Score score) { return std::asinh(score / 300.0); }

/// Against a bare king, or with a queen against pawns. People know the way, and the policy does
/// not.
bool is_simple_mate(const chess::Position& position) {
  const chess::Board& board = position.board();
  const chess::Color us = position.side_to_move();
  const bool has_queen = (board.straight & board.diagonal & board.men[us]).any();
  return !board.men[~us].several() || (has_queen && !position.has_pieces(~us));
}

/// Whether the side to move is winning an ending, but has long made no capture or pawn move. The
/// policy judges one move at a time, so it would wander until it blundered or drew. A person would
/// notice that, and look for a plan.
bool is_stalled_win(const chess::Game& game, int elo) {
  constexpr int most_men_in_ending = 16;
  constexpr Score winning_lead = 300;
  const chess::Position& position = game.position();
  const int men = position.board().occupied().count();
  if (men > most_men_in_ending ||
      position.halfmove_clock() < men * at_rating(human_levels, elo, &HumanLevel::patience))
    return false;
  const chess::MoveList legal = position.legal_moves();
  return std::ranges::any_of(
      policy::shallow_scores(game, std::span(legal.begin(), legal.end())),
      [](const policy::ShallowScore& score) { return score.resolved >= winning_lead; });
}

/// The most appealing first. A mate in one comes before all.
std::vector<DrawnMove> draw_candidates(const ChessSearchContext& context) {
  const SearchOptions& options = context.options;
  const std::vector<chess::Move> allowed = context.root_moves();
  const chess::MoveList legal = context.game.position().legal_moves();
  const std::span moves(legal.begin(), legal.end());
  const std::vector<policy::ShallowScore> scores = policy::shallow_scores(context.game, moves);
  const std::vector<float> logits =
      policy::PolicyNetwork::built_in().logits({context.game, moves, scores}, options.elo);

  const double temperature = phased_in(
      1, at_rating(human_levels, options.elo, &HumanLevel::temperature), context.game.position());
  chess::Rng rng(context.seed());
  std::vector<DrawnMove> candidates;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (std::ranges::find(allowed, moves[i]) == allowed.end()) continue;
    const double noise = temperature * options.variety / 100 * gumbel_noise(rng);
    candidates.push_back(
        {moves[i], logits[i] + noise + (scores[i].resolved == mate_at(1) ? 1e6 : 0)});
  }
  std::ranges::stable_sort(candidates, std::greater(), &DrawnMove::appeal);
  return candidates;
}

/// Brings the move to be played to the front of `lines`, which are best first.
void choose_line(std::vector<Line>& lines, const std::vector<DrawnMove>& candidates, double trust) {
  const auto chosen = std::ranges::max_element(lines, {}, [&](const Line& line) {
    return std::ranges::find(candidates, line.moves.front(), &DrawnMove::move)->appeal +
           trust * utility(line.score);
  });
  // A longer mate could be put off for ever.
  if (!is_win(chosen->score)) std::rotate(lines.begin(), chosen, chosen + 1);
}

}  // namespace

std::vector<Line> search_as_person(const ChessSearchContext& context,
                                   const ThreadSearch& search_thread) {
  const int elo = context.options.elo;
  Limits limits = context.limits;
  limits.tablebase_men = 0;
  limits.nodes = std::min(limits.nodes.value_or(most_nodes), most_nodes);
  const bool is_simple = is_simple_mate(context.game.position());
  if (is_simple || is_stalled_win(context.game, elo)) {
    limits.soft_nodes =
        is_simple
            ? mating_nodes
            : static_cast<std::uint64_t>(at_rating(human_levels, elo, &HumanLevel::technique));
    return search_and_choose(context.common(), limits, search_thread, [](std::vector<Line>&) {});
  }

  const std::vector<DrawnMove> candidates = draw_candidates(context);
  const auto wanted = std::lround(at_rating(human_levels, elo, &HumanLevel::candidates));
  limits.lines =
      std::min(std::max(limits.lines, static_cast<std::size_t>(wanted)), candidates.size());
  limits.root_moves.clear();
  for (const DrawnMove& candidate : std::span(candidates).first(limits.lines))
    limits.root_moves.push_back(candidate.move);
  limits.soft_nodes = static_cast<std::uint64_t>(at_rating(human_levels, elo, &HumanLevel::nodes));
  return search_and_choose(context.common(), limits, search_thread, [&](std::vector<Line>& lines) {
    const double trust = at_rating(human_levels, elo, &HumanLevel::trust);
    choose_line(lines, candidates, phased_in(std::min(trust, 1.0), trust, context.game.position()));
  });
}

}  // namespace ajeeb::search
