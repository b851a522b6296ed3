#pragma once

#include "engine/search/checking_squares.hpp"
#include "engine/search/iterative_deepening.hpp"
#include "engine/search/king_danger.hpp"
#include "engine/search/quiescence.hpp"
#include "engine/search/tablebases.hpp"

namespace ajeeb::search {

/// Fail-soft principal variation search (PVS), for one thread.
template <class Rules>
class TreeSearch {
 public:
  using State = typename Rules::State;

  TreeSearch(const Rules& rules, const State& root, const ChessSearchContext& context,
             SearchLimiter& limiter, ThreadHistories& histories)
      : thread_(rules, context, limiter, histories),
        root_(root),
        tablebase_men_(Rules::plays_to_win && context.limits.tablebases && thread_.selective
                           ? tablebases::most_men()
                           : 0) {
    thread_.evaluate_node(root, 0, std::nullopt);
  }

  Line search_root_move(const RootMove& request) {
    const Node node{request.alpha, infinite_score, request.depth, 0};
    MoveResult result{request.expected};
    if (request.alpha != -infinite_score) {
      int plies = reduction(node, late_move(root_, request.move, node, request.place, true));
      if (Rules::plays_to_win) plies = selectivity::lmr_root_reduction(node, plies);
      result = thread_.try_move(
          root_, request.move, {node.alpha, node.alpha + 1, node.depth, 0},
          [&](const State& next, const Node& here) { return search_late_move(next, here, plies); });
      if (result.score <= request.alpha) return {result.score, {request.move}};
    }
    result = aspiration_search(request.move, node, result.score);
    thread_.pv.extend(0, request.move, result.continues);
    return {result.score, thread_.pv.at(0)};
  }

 private:
  using Position = chess::Position;
  using Move = chess::Move;

  /// Aspiration windows: searches a narrow window around the `expected` score, and widens it after
  /// each fail high or fail low.
  MoveResult aspiration_search(Move move, const Node& widest, Score expected) {
    Node node = widest;
    Score margin = selectivity::aspiration_window;
    if (node.depth >= selectivity::aspiration_min_depth && !is_decisive(expected)) {
      node.alpha = std::max(widest.alpha, expected - margin);
      node.beta = expected + margin;
    }
    for (;; margin *= 2) {
      const MoveResult result = search_first_move(root_, move, node, 0);
      if (thread_.limiter.expired()) return result;
      if (result.score >= node.beta) {
        node.beta = std::min(widest.beta, result.score + margin);
      } else if (result.score <= node.alpha && node.alpha > widest.alpha) {
        node.alpha = std::max(widest.alpha, result.score - margin);
      } else {
        return result;
      }
    }
  }

  Score search(const State& state, Node node) {
    const Position& position = Rules::position(state);
    // Check extension.
    if (position.in_check() && (!thread_.selective || may_extend(node))) ++node.depth;
    if (node.depth <= 0) return quiesce(thread_, state, node);
    if (const auto score = thread_.enter(state, node)) return *score;

    // Mate distance pruning: no line from here can beat a mate that was found nearer the root.
    if (!node.is_pv() && mate_at(node.ply + 1) <= node.alpha) return node.alpha;
    if (!node.is_pv() && mated_at(node.ply) >= node.beta) return node.beta;

    const auto tt_entry = thread_.table.probe(thread_.rules.key(state), node.ply);
    if (thread_.is_tt_cutoff(state, node, tt_entry)) return tt_entry->score;
    if (const auto score = probe_tablebases(position)) return *score;

    const StaticEval static_eval = thread_.evaluate_node(state, node.ply, tt_entry);
    thread_.history.killer(node.ply + 1) = Move::none();
    if (const auto score = prune_node(state, node, static_eval)) return *score;

    // Internal iterative reduction.
    const bool no_tt_move = !tt_entry || tt_entry->move == Move::none();
    if (thread_.selective && no_tt_move && node.depth >= selectivity::iir_min_depth &&
        (node.is_pv() || node.cut_node))
      --node.depth;

    const TTEntry best = search_moves(state, node, static_eval, tt_entry);
    if (thread_.limiter.expired()) return draw_score;
    store_result(state, node, static_eval, best);
    return best.score;
  }

  /// Keeps a run of extensions from taking over the search.
  [[nodiscard]] bool may_extend(const Node& node) const {
    return 2 * node.ply < 3 * thread_.limiter.depth() + 4;
  }

  std::optional<Score> probe_tablebases(const Position& position) {
    if (position.board().occupied().count() > tablebase_men_) return std::nullopt;
    const auto score = tablebases::probe(position);
    if (score) thread_.limiter.count_tablebase_hit();
    return score;
  }

  /// Tries reverse futility pruning, razoring and null-move pruning. Returns a score if one of them
  /// prunes the node.
  std::optional<Score> prune_node(const State& state, const Node& node,
                                  const StaticEval& static_eval) {
    const Position& position = Rules::position(state);
    if (!thread_.selective || node.is_pv() || position.in_check() ||
        selectivity::is_lopsided(node.beta))
      return std::nullopt;

    const bool in_danger =
        static_eval.estimate >= node.beta && has_king_danger(position, position.side_to_move());
    if (!in_danger && selectivity::reverse_futility(node, static_eval))
      return (static_eval.estimate + node.beta) / 2;
    if (selectivity::razoring(node, static_eval) && !has_king_attack(position, node)) {
      const Score score = quiesce(thread_, state, {node.alpha, node.beta, 0, node.ply});
      if (score <= node.alpha) return score;
    }

    // Null-move pruning (NMP): if we still reach beta after passing, a real move will too. It is
    // skipped with at most one minor piece, where zugzwang is common.
    if (static_eval.estimate < node.beta || node.depth < selectivity::null_move_min_depth ||
        thread_.history.follows_null_move(node.ply) || !is_zugzwang_unlikely(position))
      return std::nullopt;
    thread_.history.record_null_move(node.ply);
    Node child = node.child();
    child.depth -= selectivity::null_move_reduction(node, static_eval);
    if (in_danger)
      child.depth = std::max(child.depth, selectivity::king_danger_min_null_move_depth);
    const Score score = -search(state.after_null_move(), child);
    if (score < node.beta) return std::nullopt;
    return is_win(score) ? node.beta : score;
  }

  static bool has_king_danger(const Position& position, chess::Color side) {
    return Rules::plays_to_win && is_king_in_danger(position, side);
  }

  /// Whether a quiet move may lead to a mate within the depth that is left.
  static bool has_king_attack(const Position& position, const Node& node) {
    return node.depth > 1 && has_king_danger(position, ~position.side_to_move());
  }

  static bool is_zugzwang_unlikely(const Position& position) {
    const chess::Board& board = position.board();
    const chess::Bitboard ours = board.men[position.side_to_move()];
    return (ours & board.straight).any() || (ours & (board.knights | board.diagonal)).several();
  }

  TTEntry search_moves(const State& state, Node node, const StaticEval& static_eval,
                       const std::optional<TTEntry>& tt_entry) {
    const Position& position = Rules::position(state);
    TTEntry best{Move::none(), -infinite_score, node.depth, Bound::upper, static_eval.evaluation};
    MovePicker picker = thread_.pick(state, MovePicker::Scope::all, node.ply, tt_entry);
    if (picker.empty())
      return {Move::none(), position.in_check() ? mated_at(node.ply) : draw_score, node.depth,
              Bound::exact, static_eval.evaluation};

    const SingularResult singular = singular_search(state, node, static_eval, tt_entry);
    if (singular.cutoff)
      return {Move::none(), *singular.cutoff, node.depth / 2, Bound::lower, static_eval.evaluation};

    const bool pv_node = node.is_pv();
    chess::MoveList failed_moves;
    for (int tried = 0; const auto move = picker.next(); ++tried) {
      if (*move == node.excluded) continue;
      const selectivity::LateMove late =
          late_move(state, *move, node, tried, static_eval.improving);
      if (!is_loss(best.score) && prune_move(position, *move, node, static_eval, late, picker))
        continue;

      const auto [score, continues] =
          failed_moves.empty()
              ? search_first_move(state, *move, node, singular.extension)
              : thread_.try_move(state, *move, node, [&](const State& next, const Node& here) {
                  return search_late_move(next, here, reduction(here, late, Rules::position(next)));
                });
      if (thread_.limiter.expired()) break;

      best.score = std::max(best.score, score);
      if (score > node.alpha) {
        node.alpha = score;
        best.move = *move;
        best.bound = score >= node.beta ? Bound::lower : Bound::exact;
        if (pv_node) thread_.pv.extend(node.ply, *move, continues);
      }
      if (score >= node.beta) {
        thread_.history.update(position, *move, failed_moves, node.depth, node.ply);
        break;
      }
      failed_moves.push_back(*move);
    }
    return best;
  }

  /// Tries LMP, futility, history and SEE pruning, and returns whether to skip `move`. The first
  /// two also make `picker` skip the remaining quiet moves.
  bool prune_move(const Position& position, Move move, const Node& node,
                  const StaticEval& static_eval, const selectivity::LateMove& late,
                  MovePicker& picker) const {
    using namespace selectivity;
    if (!thread_.selective || !position.has_pieces(position.side_to_move()) ||
        is_lopsided(node.alpha))
      return false;
    if (node.depth > 1 && CheckingSquares(position).reached_by(move)) return false;
    int depth = node.depth;
    if (late.quiet) {
      depth = std::max(0, depth - lmr_base_reduction(depth, late) / one_ply);
      if (late.moves_tried >= lmp_move_count(node.depth, static_eval.improving) ||
          (!position.in_check() && futility_pruning(node, static_eval, depth) &&
           !has_king_attack(position, node))) {
        picker.skip_quiets();
        return true;
      }
      if (history_pruning(node.depth, late.history_score)) return true;
    }
    return Rules::captures_are_certain &&
           !see_ge(position, move, -see_pruning_margin(depth, late.quiet));
  }

  struct SingularResult {
    int extension = 0;
    std::optional<Score> cutoff;
  };

  /// Searches all moves but the TT move at reduced depth. If none comes near its score, it gets a
  /// singular extension. If another move also reaches beta, the node is pruned (multi-cut).
  /// Otherwise it may get a negative extension.
  SingularResult singular_search(const State& state, const Node& node,
                                 const StaticEval& static_eval,
                                 const std::optional<TTEntry>& tt_entry) {
    using namespace selectivity;
    if (!thread_.selective || node.depth < singular_min_depth || !tt_entry ||
        tt_entry->move == Move::none() || tt_entry->bound == Bound::upper ||
        tt_entry->depth < node.depth - singular_depth_slack || is_decisive(tt_entry->score) ||
        !may_extend(node))
      return {};

    const Score singular_beta = tt_entry->score - singular_margin(node.depth);
    const Node others{singular_beta - 1, singular_beta, (node.depth - 1) / 2,
                      node.ply,          node.cut_node, tt_entry->move};
    const Score score = search_moves(state, others, static_eval, std::nullopt).score;
    if (score < singular_beta)
      return {!node.is_pv() && score < singular_beta - double_extension_margin ? 2 : 1};
    if (singular_beta >= node.beta && !node.is_pv()) return {.cutoff = singular_beta};
    return {tt_entry->score >= node.beta ? -1 : 0};
  }

  MoveResult search_first_move(const State& state, Move move, Node node, int extension) {
    node.depth += extension;
    return thread_.try_move(state, move, node, [&](const State& next, const Node& here) {
      return -search(next, here.child());
    });
  }

  /// PVS with LMR: a reduced null-window search usually proves that a late move fails low. A move
  /// that beats alpha is searched again in full.
  Score search_late_move(const State& next, const Node& node, int reduction) {
    Score score = -search(next, node.null_window_child(reduction));
    if (score > node.alpha && reduction > 0) score = -search(next, node.null_window_child());
    if (score > node.alpha && node.is_pv()) score = -search(next, node.child());
    return score;
  }

  selectivity::LateMove late_move(const State& state, Move move, const Node& node, int tried,
                                  bool improving) {
    const Position& position = Rules::position(state);
    return {tried, thread_.history.history_score(position, move, node.ply),
            is_quiet(position, move), improving};
  }

  [[nodiscard]] int reduction(const Node& node, const selectivity::LateMove& late) const {
    return thread_.selective ? selectivity::lmr_reduction(node, late) : 0;
  }

  [[nodiscard]] int reduction(const Node& node, const selectivity::LateMove& late,
                              const Position& after) const {
    const int plies = reduction(node, late);
    return plies > 0 && has_king_danger(after, after.side_to_move()) ? plies - 1 : plies;
  }

  void store_result(const State& state, const Node& node, const StaticEval& static_eval,
                    const TTEntry& best) {
    const Position& position = Rules::position(state);
    thread_.table.store(thread_.rules.key(state), node.ply, best);
    // Correction history skips captures, whose gain is not an error of the evaluation.
    const bool quiet_best =
        !position.in_check() && (best.move == Move::none() || is_quiet(position, best.move));
    if (Rules::plays_to_win && quiet_best && !is_decisive(best.score) &&
        best.refines(static_eval.corrected))
      thread_.correction.learn(position, best.score - static_eval.corrected, node.depth);
  }

  ThreadData<Rules> thread_;
  const State& root_;
  const int tablebase_men_;
};

}  // namespace ajeeb::search
