#include "engine/search/checkers_tree.hpp"

#include "engine/checkers/movegen.hpp"

namespace ajeeb::search {
namespace {

namespace tuned {
constexpr int futile_depth = 3;  ///< Up to here, an evaluation far above beta is believed.
constexpr Score futility_a_ply = 22;
constexpr int probing_depth = 5;  ///< From here, a shallow search far above beta is believed.
constexpr Score probing_margin = 16;
constexpr Score probing_a_ply = 2;
constexpr int reducing_depth = 3;
constexpr int greatest_history = 1 << 14;
}  // namespace tuned

int reduction_for(int depth, std::size_t place, bool principal) {
  if (depth < tuned::reducing_depth || place < 2) return 0;
  return (principal ? 0 : 1) + (place >= 4 && depth >= 6 ? 1 : 0);
}

/// Scores fade as the idle plies mount, so those from much earlier in a shuffle must not be reused.
chess::Key table_key(const checkers::Position& position) {
  return position.key() + chess::golden_ratio * static_cast<chess::Key>(position.idle_plies / 8);
}

void reward(int& history, int bonus) {
  history += bonus - history * std::abs(bonus) / tuned::greatest_history;
}

}  // namespace

/// A node's moves, handed out best first.
// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the first `size_` are read.
class CheckersTree::Plays {
 public:
  void add(const checkers::Play& play, int promise) {
    entries_[size_++] = {play.captured.bits(), promise, play.move};
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] chess::Move move_at(std::size_t place) const { return entries_[place].move; }

  checkers::Play pick(std::size_t place) {
    Entry* const best =
        std::max_element(entries_.data() + place, entries_.data() + size_,
                         [](const Entry& a, const Entry& b) { return a.promise < b.promise; });
    std::swap(*best, entries_[place]);
    return {entries_[place].move, chess::Bitboard(entries_[place].captured)};
  }

 private:
  struct Entry {
    std::uint64_t captured;
    int promise;
    chess::Move move;
  };

  std::array<Entry, std::size_t{16} * checkers::pieces_a_side> entries_;
  std::size_t size_ = 0;
};

Line CheckersTree::search_root_move(const RootMove& request) {
  const bool ranked = request.alpha > -infinite_score;
  const Score score = search_reply(root_.after(request.move), request.alpha, infinite_score,
                                   request.depth - 1, 1, ranked ? std::optional(0) : std::nullopt);
  variations_.extend(0, request.move, true);
  return {score, variations_.at(0)};
}

Score CheckersTree::search(const Position& position, Score alpha, Score beta, int depth, int ply) {
  const bool principal = beta - alpha > 1;
  const chess::Key key = position.key();
  variations_.clear(ply);
  if (path_.enter(position, key, ply)) return draw_score;
  if (depth <= 0 || ply >= max_depth) return quiesce(position, alpha, beta, ply);
  meter_.count_node(ply);
  if (meter_.expired()) return draw_score;
  if (mate_at(ply + 1) <= alpha) return alpha;

  const Finding known = table_.probe(table_key(position), ply).value_or(Finding{});
  if (!principal && known.bound != Bound::none && known.settles(depth, alpha, beta))
    return known.score;

  Score evaluation = known.evaluation;
  if (!principal && !is_decisive(beta) && !position.must_capture() &&
      !position.is_ending_of_kings()) {
    if (evaluation == no_score) evaluation = evaluate(position);
    if (const auto score = cut_short(position, evaluation, beta, depth, ply)) return *score;
  }

  Finding finding = try_plays(position, known.move, alpha, beta, depth, ply);
  finding.evaluation = evaluation;
  if (!meter_.expired()) table_.store(table_key(position), ply, finding);
  return finding.score;
}

// There is no null move: being able to pass would be an advantage too often.
std::optional<Score> CheckersTree::cut_short(const Position& position, Score evaluation, Score beta,
                                             int depth, int ply) {
  if (depth <= tuned::futile_depth && evaluation >= beta + tuned::futility_a_ply * depth &&
      jumpers(position, ~position.side_to_move).empty() && count_steps(position) > 2)
    return evaluation;

  if (depth < tuned::probing_depth || evaluation < beta) return std::nullopt;
  const Score high = beta + tuned::probing_margin + tuned::probing_a_ply * depth;
  const Score score = search(position, high - 1, high, depth / 2 - 1, ply);
  if (score < high) return std::nullopt;
  return is_decisive(score) ? score : score - (high - beta);
}

Finding CheckersTree::try_plays(const Position& position, chess::Move first, Score alpha,
                                Score beta, int depth, int ply) {
  const bool principal = beta - alpha > 1;
  chess::Move& killer = killers_[static_cast<std::size_t>(ply)];
  Plays plays;
  for_each_play(position, [&](const checkers::Play& play) {
    const int favour =
        (play.move == first ? 64 : 0) + 2 * play.captured.count() + (play.move == killer ? 1 : 0);
    plays.add(play, favour * tuned::greatest_history + history_of(position, play.move));
  });

  Finding best{.score = mated_at(ply), .depth = depth, .bound = Bound::upper};
  // A forced move costs no depth.
  const int next_depth = plays.size() == 1 ? depth : depth - 1;
  for (std::size_t place = 0; place < plays.size() && !meter_.expired(); ++place) {
    const checkers::Play play = plays.pick(place);
    const Position next = position.after(play);
    table_.prefetch(table_key(next));
    const int reduction = play.captured.any() ? 0 : reduction_for(depth, place, principal);
    const Score score = search_reply(next, alpha, beta, next_depth, ply + 1,
                                     place == 0 ? std::nullopt : std::optional(reduction));
    best.score = std::max(best.score, score);
    if (score <= alpha) continue;

    alpha = score;
    best.move = play.move;
    best.bound = score >= beta ? Bound::lower : Bound::exact;
    if (principal) variations_.extend(ply, play.move, true);
    if (score < beta) continue;

    killer = play.move;
    const int bonus = std::min(16 * depth * depth, tuned::greatest_history / 8);
    reward(history_of(position, play.move), bonus);
    for (std::size_t failed = 0; failed < place; ++failed)
      reward(history_of(position, plays.move_at(failed)), -bonus);
    break;
  }
  return best;
}

Score CheckersTree::search_reply(const Position& next, Score alpha, Score beta, int depth, int ply,
                                 std::optional<int> reduction) {
  if (reduction) {
    Score score = -search(next, -alpha - 1, -alpha, depth - *reduction, ply);
    if (score > alpha && *reduction > 0) score = -search(next, -alpha - 1, -alpha, depth, ply);
    if (score <= alpha || score >= beta) return score;
  }
  return -search(next, -beta, -alpha, depth, ply);
}

Score CheckersTree::quiesce(const Position& position, Score alpha, Score beta, int ply) {
  meter_.count_node(ply);
  if (!position.must_capture())
    return count_steps(position) == 0 ? mated_at(ply) : evaluate(position);
  Score best = -infinite_score;
  for_each_play(position, [&](const checkers::Play& play) {
    if (best < beta)
      best = std::max(best, -quiesce(position.after(play), -beta, -std::max(alpha, best), ply + 1));
  });
  return best;
}

// A lead fades as the draw by forty moves nears, which makes the leader get on with it.
Score CheckersTree::evaluate(const Position& position) const {
  constexpr int span = 2 * checkers::idle_plies_to_draw;
  return evaluator_.evaluate(position) * (span - position.idle_plies) / span;
}

int& CheckersTree::history_of(const Position& position, chess::Move move) {
  return history_[position.side_to_move][static_cast<std::size_t>(move.from()) / 2]
                 [static_cast<std::size_t>(move.to()) / 2];
}

}  // namespace ajeeb::search
