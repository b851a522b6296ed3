#pragma once

#include "engine/search/meter.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/path.hpp"
#include "engine/search/selectivity.hpp"
#include "engine/search/variations.hpp"

namespace ajeeb::search {

/// Where a node stands in the tree, and what is asked of it.
struct Node {
  Score alpha;
  Score beta;
  int depth;
  int ply;
  bool after_pass = false;

  /// Only nodes with an open window need an exact score and a line.
  [[nodiscard]] bool is_principal() const { return beta - alpha > 1; }
  [[nodiscard]] Node child() const { return {-beta, -alpha, depth - 1, ply + 1}; }
  /// A child that only has to tell whether its move beats alpha.
  [[nodiscard]] Node scout(int reduction = 0) const {
    return {-alpha - 1, -alpha, depth - 1 - reduction, ply + 1};
  }
};

/// Fail-soft alpha-beta below the root.
template <eval::Evaluator Evaluator>
class TreeSearch {
 public:
  TreeSearch(const Evaluator& evaluator, const Task& task, Meter& meter)
      : evaluator_(evaluator),
        table_(task.table),
        meter_(meter),
        path_(task.game),
        selective_(!task.limits.mate) {}

  /// The score of a root move and its line, exact if it is above `alpha`.
  Line search_root_move(const chess::Position& root, chess::Move move, Score alpha, int depth) {
    const Node node{alpha, infinite_score, depth, 0};
    const chess::Position next = root.after(move);
    const Score score =
        alpha == -infinite_score ? -search(next, node.child()) : search_later_move(next, node, 0);
    variations_.extend(0, move);
    return {score, variations_.at(0)};
  }

 private:
  using Position = chess::Position;
  using Move = chess::Move;

  Score search(const Position& position, Node node) {
    if (position.in_check()) ++node.depth;  // A check is forcing: see how it ends.
    if (node.depth <= 0) return quiesce(position, node);
    if (const auto score = enter(position, node)) return *score;

    const auto known = table_.probe(position.key(), node.ply);
    if (!node.is_principal()) {
      // No line from here can better a mate that is already found nearer the root.
      if (mate_at(node.ply + 1) <= node.alpha) return node.alpha;
      if (mated_at(node.ply) >= node.beta) return node.beta;
      if (known && known->settles(node.depth, node.alpha, node.beta) && !near_fifty_moves(position))
        return known->score;
      if (passing_holds(position, node)) return node.beta;
    }
    return search_moves(position, node, known ? known->move : Move::none());
  }

  Score search_moves(const Position& position, Node node, Move table_move) {
    MovePicker picker(position, MovePicker::Scope::all, table_move, history_, node.ply);
    if (picker.empty()) return position.in_check() ? mated_at(node.ply) : draw_score;

    const bool principal = node.is_principal();
    Finding best{Move::none(), -infinite_score, node.depth, Bound::upper};
    chess::MoveList failed_quiets;
    for (int tried = 0; const auto move = picker.next(); ++tried) {
      const Position next = position.after(*move);
      const bool quiet = is_quiet(position, *move);
      const bool calm = quiet && !position.in_check() && !next.in_check();
      const Score score = tried == 0 ? -search(next, node.child())
                                     : search_later_move(next, node, reduction(node, tried, calm));
      if (meter_.expired()) return draw_score;

      best.score = std::max(best.score, score);
      if (score > node.alpha) {
        node.alpha = score;
        best.move = *move;
        best.bound = score >= node.beta ? Bound::lower : Bound::exact;
        if (principal) variations_.extend(node.ply, *move);
      }
      if (score >= node.beta) {
        if (quiet) history_.reward(position, *move, failed_quiets, node.depth, node.ply);
        break;
      }
      if (quiet) failed_quiets.push_back(*move);
    }
    table_.store(position.key(), node.ply, best);
    return best.score;
  }

  /// A later move is expected to fail, which is cheap to prove. Only a surprise is searched fully.
  Score search_later_move(const Position& next, const Node& node, int reduction) {
    Score score = -search(next, node.scout(reduction));
    if (score > node.alpha && reduction > 0) score = -search(next, node.scout());
    if (score > node.alpha && score < node.beta) score = -search(next, node.child());
    return score;
  }

  /// Plays out captures and promotions, so that no position is scored in mid-exchange.
  Score quiesce(const Position& position, Node node) {
    if (const auto score = enter(position, node)) return *score;

    const bool principal = node.is_principal();
    // In check, standing still is no option, and having no move is mate.
    Score best = position.in_check() ? mated_at(node.ply) : evaluator_.evaluate(position);
    if (best >= node.beta) return best;
    node.alpha = std::max(node.alpha, best);

    const auto scope = position.in_check() ? MovePicker::Scope::all : MovePicker::Scope::tactical;
    MovePicker picker(position, scope, Move::none(), history_, node.ply);
    while (const auto move = picker.next()) {
      const Score score = -quiesce(position.after(*move), node.child());
      best = std::max(best, score);
      if (score > node.alpha && principal) variations_.extend(node.ply, *move);
      node.alpha = std::max(node.alpha, score);
      if (score >= node.beta || meter_.expired()) break;
    }
    return best;
  }

  /// What every node does first. Gives a score if the node needs no search.
  std::optional<Score> enter(const Position& position, const Node& node) {
    variations_.clear(node.ply);
    if (meter_.expired()) return draw_score;
    meter_.count_node(node.ply);
    path_.enter(position, node.ply);
    if (path_.is_draw(position, node.ply)) return draw_score;
    if (node.ply >= max_ply) return evaluator_.evaluate(position);
    return std::nullopt;
  }

  /// Null-move pruning: if even a free move for the opponent leaves us at beta, a real move will.
  bool passing_holds(const Position& position, const Node& node) {
    if (!selective_ || node.after_pass || node.depth < selectivity::null_move_min_depth)
      return false;
    // Passing proves nothing when only pawns remain: zugzwang is common there.
    if (position.in_check() || !position.has_pieces(position.side_to_move())) return false;
    if (is_loss(node.beta) || evaluator_.evaluate(position) < node.beta) return false;

    Node child = node.scout(selectivity::null_move_reduction(node.depth));
    child.after_pass = true;
    return -search(position.after_pass(), child) >= node.beta;
  }

  [[nodiscard]] int reduction(const Node& node, int tried, bool calm) const {
    if (!selective_ || !calm || node.depth < selectivity::late_move_min_depth ||
        tried < selectivity::moves_before_late)
      return 0;
    const int plies =
        selectivity::late_move_reduction(node.depth, tried) - (node.is_principal() ? 1 : 0);
    return std::min(plies, node.depth - 2);
  }

  /// The key ignores the count of moves, so stored scores mislead as the draw comes close.
  static bool near_fifty_moves(const Position& position) { return position.halfmove_clock() >= 90; }

  const Evaluator& evaluator_;
  TranspositionTable& table_;
  Meter& meter_;
  Path path_;
  History history_;
  Variations variations_;
  const bool selective_;
};

}  // namespace ajeeb::search
