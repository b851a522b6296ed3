#pragma once

#include "engine/search/meter.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/node.hpp"
#include "engine/search/path.hpp"
#include "engine/search/selectivity.hpp"
#include "engine/search/variations.hpp"

namespace ajeeb::search {

/// Fail-soft alpha-beta below the root. `Rules` is a ChessRules or HiddenRules.
template <class Rules>
class TreeSearch {
 public:
  using State = typename Rules::State;

  TreeSearch(const Rules& rules, const Task& task, Meter& meter)
      : rules_(rules),
        table_(task.table),
        meter_(meter),
        path_(task.game),
        selective_(!task.limits.mate) {}

  /// The score of a root move and its line, exact if it is above `alpha`.
  Line search_root_move(const State& root, chess::Move move, Score alpha, int depth) {
    const Trial trial = rules_.try_move(
        root, move, {alpha, infinite_score, depth, 0}, [&](const State& next, const Node& node) {
          return node.alpha == -infinite_score ? -search(next, node.child())
                                               : search_later_move(next, node, 0);
        });
    variations_.extend(0, move, trial.continues);
    return {trial.score, variations_.at(0)};
  }

 private:
  using Position = chess::Position;
  using Move = chess::Move;

  Score search(const State& state, Node node) {
    const Position& position = Rules::position(state);
    if (position.in_check()) ++node.depth;  // A check is forcing: see how it ends.
    if (node.depth <= 0) return quiesce(state, node);
    if (const auto score = enter(state, node)) return *score;

    const auto known = table_.probe(rules_.key(state), node.ply);
    if (!node.is_principal()) {
      // No line from here can better a mate that is already found nearer the root.
      if (mate_at(node.ply + 1) <= node.alpha) return node.alpha;
      if (mated_at(node.ply) >= node.beta) return node.beta;
      if (known && known->settles(node.depth, node.alpha, node.beta) && !near_fifty_moves(position))
        return known->score;
      if (passing_holds(state, node)) return node.beta;
    }
    return search_moves(state, node, known ? known->move : Move::none());
  }

  Score search_moves(const State& state, Node node, Move table_move) {
    const Position& position = Rules::position(state);
    MovePicker picker(position, MovePicker::Scope::all, table_move, history_, node.ply);
    if (picker.empty()) return position.in_check() ? mated_at(node.ply) : draw_score;

    const bool principal = node.is_principal();
    Finding best{Move::none(), -infinite_score, node.depth, Bound::upper};
    chess::MoveList failed_quiets;
    for (int tried = 0; const auto move = picker.next(); ++tried) {
      const bool quiet = is_quiet(position, *move);
      const auto [score, continues] =
          search_move(state, *move, node, tried, quiet && !position.in_check());
      if (meter_.expired()) return draw_score;

      best.score = std::max(best.score, score);
      if (score > node.alpha) {
        node.alpha = score;
        best.move = *move;
        best.bound = score >= node.beta ? Bound::lower : Bound::exact;
        if (principal) variations_.extend(node.ply, *move, continues);
      }
      if (score >= node.beta) {
        if (quiet) history_.reward(position, *move, failed_quiets, node.depth, node.ply);
        break;
      }
      if (quiet) failed_quiets.push_back(*move);
    }
    table_.store(rules_.key(state), node.ply, best);
    return best.score;
  }

  /// A `calm` move may be reduced, unless it gives check.
  Trial search_move(const State& state, Move move, const Node& node, int tried, bool calm) {
    return rules_.try_move(state, move, node, [&](const State& next, const Node& here) {
      if (tried == 0) return -search(next, here.child());
      return search_later_move(
          next, here, calm && !Rules::position(next).in_check() ? reduction(here, tried) : 0);
    });
  }

  /// A later move is expected to fail, which is cheap to prove. Only a surprise is searched fully.
  Score search_later_move(const State& next, const Node& node, int reduction) {
    Score score = -search(next, node.scout(reduction));
    if (score > node.alpha && reduction > 0) score = -search(next, node.scout());
    if (score > node.alpha && score < node.beta) score = -search(next, node.child());
    return score;
  }

  /// Plays out captures and promotions, so that no position is scored in mid-exchange.
  Score quiesce(const State& state, Node node) {
    if (const auto score = enter(state, node)) return *score;
    const Position& position = Rules::position(state);
    const bool principal = node.is_principal();

    // In check, standing still is no option, and having no move is mate.
    Score best = position.in_check() ? mated_at(node.ply) : rules_.evaluate(state);
    if (best >= node.beta) return best;
    node.alpha = std::max(node.alpha, best);

    const auto scope = position.in_check() ? MovePicker::Scope::all : MovePicker::Scope::tactical;
    MovePicker picker(position, scope, Move::none(), history_, node.ply);
    while (const auto move = picker.next()) {
      const auto [score, continues] = rules_.try_move(
          state, *move, node,
          [&](const State& next, const Node& here) { return -quiesce(next, here.child()); });
      best = std::max(best, score);
      if (score > node.alpha && principal) variations_.extend(node.ply, *move, continues);
      node.alpha = std::max(node.alpha, score);
      if (score >= node.beta || meter_.expired()) break;
    }
    return best;
  }

  /// What every node does first. Gives a score if the node needs no search.
  std::optional<Score> enter(const State& state, const Node& node) {
    variations_.clear(node.ply);
    if (meter_.expired()) return draw_score;
    meter_.count_node(node.ply);
    path_.enter(Rules::position(state), node.ply);
    if (path_.is_draw(Rules::position(state), node.ply)) return draw_score;
    if (node.ply >= max_ply) return rules_.evaluate(state);
    return std::nullopt;
  }

  /// Null-move pruning: if even a free move for the opponent leaves us at beta, a real move will.
  bool passing_holds(const State& state, const Node& node) {
    const Position& position = Rules::position(state);
    if (!selective_ || node.after_pass || node.depth < selectivity::null_move_min_depth)
      return false;
    // Passing proves nothing when only pawns remain: zugzwang is common there.
    if (position.in_check() || !position.has_pieces(position.side_to_move())) return false;
    if (is_loss(node.beta) || rules_.evaluate(state) < node.beta) return false;

    Node child = node.scout(selectivity::null_move_reduction(node.depth));
    child.after_pass = true;
    return -search(state.after_pass(), child) >= node.beta;
  }

  [[nodiscard]] int reduction(const Node& node, int tried) const {
    if (!selective_ || node.depth < selectivity::late_move_min_depth ||
        tried < selectivity::moves_before_late)
      return 0;
    const int plies =
        selectivity::late_move_reduction(node.depth, tried) - (node.is_principal() ? 1 : 0);
    return std::min(plies, node.depth - 2);
  }

  /// The key ignores the count of moves, so stored scores mislead as the draw comes close.
  static bool near_fifty_moves(const Position& position) { return position.halfmove_clock() >= 90; }

  const Rules& rules_;
  TranspositionTable& table_;
  Meter& meter_;
  Path path_;
  History history_;
  Variations variations_;
  const bool selective_;
};

}  // namespace ajeeb::search
