#include "engine/players/checkers_search.hpp"

#include "engine/checkers/movegen.hpp"

namespace ajeeb::search {
namespace {

namespace margins {
constexpr int reverse_futility_max_depth = 3;  ///< Prune if the evaluation is far above beta.
constexpr Score reverse_futility_per_ply = 22;
constexpr int probcut_min_depth = 5;  ///< Prune if a shallow search is far above beta.
constexpr Score probcut_margin = 16;
constexpr Score probcut_per_ply = 2;
constexpr int lmr_min_depth = 3;
constexpr int greatest_history = 1 << 14;
}  // namespace margins

int lmr_reduction(int depth, std::size_t place, bool pv_node) {
  if (depth < margins::lmr_min_depth || place < 2) return 0;
  return (pv_node ? 0 : 1) + (place >= 4 && depth >= 6 ? 1 : 0);
}

/// The evaluation shrinks as idle plies add up, so the key includes their count, in steps of eight.
chess::Key tt_key(const checkers::Position& position) {
  return position.key() + chess::golden_ratio * static_cast<chess::Key>(position.idle_plies / 8);
}

void apply_history_bonus(int& history, int bonus) {
  history += bonus - history * std::abs(bonus) / margins::greatest_history;
}

}  // namespace

/// A node's moves, which `pick` returns best first.
// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the first `size_` are read.
class CheckersSearch::OrderedMoves {
 public:
  void add(const checkers::Play& play, int order_score) {
    entries_[size_++] = {play.captured.bits(), order_score, play.move};
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] chess::Move move_at(std::size_t place) const { return entries_[place].move; }

  checkers::Play pick(std::size_t place) {
    Entry* const best = std::max_element(
        entries_.data() + place, entries_.data() + size_,
        [](const Entry& a, const Entry& b) { return a.order_score < b.order_score; });
    std::swap(*best, entries_[place]);
    return {entries_[place].move, chess::Bitboard(entries_[place].captured)};
  }

 private:
  struct Entry {
    std::uint64_t captured;
    int order_score;
    chess::Move move;
  };

  std::array<Entry, std::size_t{16} * checkers::pieces_a_side> entries_;
  std::size_t size_ = 0;
};

Line CheckersSearch::search_root_move(const RootMove& request) {
  const bool ranked = request.alpha > -infinite_score;
  const Score score = search_reply(root_.after(request.move), request.alpha, infinite_score,
                                   request.depth - 1, 1, ranked ? std::optional(0) : std::nullopt);
  pv_.extend(0, request.move, true);
  return {score, pv_.at(0)};
}

Score CheckersSearch::search(const Position& position, Score alpha, Score beta, int depth,
                             int ply) {
  const bool pv_node = beta - alpha > 1;
  const chess::Key key = position.key();
  pv_.clear(ply);
  if (key_history_.enter(position, key, ply)) return draw_score;
  if (depth <= 0 || ply >= max_depth) return quiesce(position, alpha, beta, ply);
  limiter_.count_node(ply);
  if (limiter_.expired()) return draw_score;
  if (mate_at(ply + 1) <= alpha) return alpha;

  const TTEntry tt_entry = table_.probe(tt_key(position), ply).value_or(TTEntry{});
  if (!pv_node && tt_entry.bound != Bound::none && tt_entry.allows_cutoff(depth, alpha, beta))
    return tt_entry.score;

  Score evaluation = tt_entry.evaluation;
  if (!pv_node && !is_decisive(beta) && !position.must_capture() &&
      !position.is_ending_of_kings()) {
    if (evaluation == no_score) evaluation = evaluate(position);
    if (const auto score = prune_node(position, evaluation, beta, depth, ply)) return *score;
  }

  TTEntry entry = search_moves(position, tt_entry.move, alpha, beta, depth, ply);
  entry.evaluation = evaluation;
  if (!limiter_.expired()) table_.store(tt_key(position), ply, entry);
  return entry.score;
}

// Reverse futility pruning and ProbCut. There is no null-move pruning, because zugzwang is common
// in checkers.
std::optional<Score> CheckersSearch::prune_node(const Position& position, Score evaluation,
                                                Score beta, int depth, int ply) {
  if (depth <= margins::reverse_futility_max_depth &&
      evaluation >= beta + margins::reverse_futility_per_ply * depth &&
      jumpers(position, ~position.side_to_move).empty() && count_steps(position) > 2)
    return evaluation;

  if (depth < margins::probcut_min_depth || evaluation < beta) return std::nullopt;
  const Score high = beta + margins::probcut_margin + margins::probcut_per_ply * depth;
  const Score score = search(position, high - 1, high, depth / 2 - 1, ply);
  if (score < high) return std::nullopt;
  return is_decisive(score) ? score : score - (high - beta);
}

TTEntry CheckersSearch::search_moves(const Position& position, chess::Move first, Score alpha,
                                     Score beta, int depth, int ply) {
  const bool pv_node = beta - alpha > 1;
  chess::Move& killer = killers_[static_cast<std::size_t>(ply)];
  OrderedMoves plays;
  for_each_play(position, [&](const checkers::Play& play) {
    const int priority =
        (play.move == first ? 64 : 0) + 2 * play.captured.count() + (play.move == killer ? 1 : 0);
    plays.add(play, priority * margins::greatest_history + history_of(position, play.move));
  });

  TTEntry best{.score = mated_at(ply), .depth = depth, .bound = Bound::upper};
  // One-reply extension: a forced move costs no depth.
  const int next_depth = plays.size() == 1 ? depth : depth - 1;
  for (std::size_t place = 0; place < plays.size() && !limiter_.expired(); ++place) {
    const checkers::Play play = plays.pick(place);
    const Position next = position.after(play);
    table_.prefetch(tt_key(next));
    const int reduction = play.captured.any() ? 0 : lmr_reduction(depth, place, pv_node);
    const Score score = search_reply(next, alpha, beta, next_depth, ply + 1,
                                     place == 0 ? std::nullopt : std::optional(reduction));
    best.score = std::max(best.score, score);
    if (score <= alpha) continue;

    alpha = score;
    best.move = play.move;
    best.bound = score >= beta ? Bound::lower : Bound::exact;
    if (pv_node) pv_.extend(ply, play.move, true);
    if (score < beta) continue;

    killer = play.move;
    const int bonus = std::min(16 * depth * depth, margins::greatest_history / 8);
    apply_history_bonus(history_of(position, play.move), bonus);
    for (std::size_t failed = 0; failed < place; ++failed)
      apply_history_bonus(history_of(position, plays.move_at(failed)), -bonus);
    break;
  }
  return best;
}

Score CheckersSearch::search_reply(const Position& next, Score alpha, Score beta, int depth,
                                   int ply, std::optional<int> reduction) {
  if (reduction) {
    Score score = -search(next, -alpha - 1, -alpha, depth - *reduction, ply);
    if (score > alpha && *reduction > 0) score = -search(next, -alpha - 1, -alpha, depth, ply);
    if (score <= alpha || score >= beta) return score;
  }
  return -search(next, -beta, -alpha, depth, ply);
}

Score CheckersSearch::quiesce(const Position& position, Score alpha, Score beta, int ply) {
  limiter_.count_node(ply);
  if (!position.must_capture())
    return count_steps(position) == 0 ? mated_at(ply) : evaluate(position);
  Score best = -infinite_score;
  for_each_play(position, [&](const checkers::Play& play) {
    if (best < beta)
      best = std::max(best, -quiesce(position.after(play), -beta, -std::max(alpha, best), ply + 1));
  });
  return best;
}

Score CheckersSearch::evaluate(const Position& position) const {
  return evaluator_.evaluate(position) * evaluation_scale(position) / full_scale;
}

int& CheckersSearch::history_of(const Position& position, chess::Move move) {
  return history_[position.side_to_move][static_cast<std::size_t>(move.from()) / 2]
                 [static_cast<std::size_t>(move.to()) / 2];
}

}  // namespace ajeeb::search
