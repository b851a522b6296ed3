#pragma once

#include "engine/search/ordering/checking_squares.hpp"
#include "engine/search/syzygy/tablebases.hpp"
#include "engine/search/tree/king_danger.hpp"
#include "engine/search/tree/mop_up.hpp"
#include "engine/search/tree/quiescence.hpp"

namespace ajeeb::search {

/// Fail-soft principal variation search (PVS) below the root, for one thread.
template <class Rules>
class TreeSearch {
 public:
  using State = typename Rules::State;
  using Position = chess::Position;
  using Move = chess::Move;

  /// Positions with up to `tablebase_men` are looked up.
  TreeSearch(ThreadData<Rules>& thread, int tablebase_men)
      : thread_(thread), tablebase_men_(tablebase_men) {}

  MoveResult search_first_move(const State& state, Move move, Node node, int extension) {
    node.depth += extension;
    return thread_.try_move(state, move, node, [&](const State& next, const Node& here) {
      return -search(next, here.child());
    });
  }

  /// PVS with LMR: a reduced null-window search usually proves that a late move fails low. A move
  /// that beats alpha is searched again in full. `best` is the best score so far.
  Score search_late_move(const State& next, Node node, int reduction, Score best) {
    Frame& frame = thread_.stack[node.ply];
    frame.reduction = reduction;
    Score score = -search(next, node.null_window_child(reduction));
    frame.reduction = 0;
    if (score > node.alpha && reduction > 0) {
      const int adjustment =
          may_adjust_research(node) ? selectivity::research_adjustment(score - best) : 0;
      node.depth += adjustment;
      if (reduction + adjustment > 0) score = -search(next, node.null_window_child());
    }
    if (score > node.alpha && node.is_pv()) score = -search(next, node.child());
    return score;
  }

 private:
  Score search(const State& state, Node node) {
    const Position& position = Rules::position(state);
    // Check extension.
    if (position.in_check() && (!thread_.selective || may_extend(node))) ++node.depth;
    if (node.depth <= 0) return quiesce(thread_, state, node);
    if (const auto score = thread_.enter(state, node)) return *score;

    // Mate distance pruning: no line from here can beat a mate that was found nearer the root.
    if (!node.is_pv() && mate_at(node.ply + 1) <= node.alpha) return node.alpha;
    if (!node.is_pv() && mated_at(node.ply) >= node.beta) return node.beta;

    const auto tt_entry = thread_.table.probe(thread_.key(state), node.ply);
    if (thread_.is_tt_cutoff(state, node, tt_entry)) return tt_entry->score;
    if (const auto score = probe_tablebases(position)) return *score;
    if (tt_entry) thread_.prefetcher()(position, tt_entry->move);
    node.was_pv = node.is_pv() || (tt_entry && tt_entry->was_pv);

    const StaticEval static_eval = thread_.evaluate_node(state, node.ply, tt_entry);
    if (!tt_entry && !position.in_check())
      thread_.table.store(thread_.key(state), node.ply,
                          {.evaluation = static_eval.evaluation, .was_pv = node.was_pv});
    Frame& frame = thread_.stack[node.ply];
    frame.later(1).killer = Move::none();
    frame.later(2).cutoffs = 0;
    node.depth += hindsight(node);
    if (const auto score = prune_node(state, node, static_eval)) return *score;

    frame.threats = Threats(position);

    // Internal iterative reduction.
    const bool no_tt_move = !tt_entry || tt_entry->move == Move::none();
    if (thread_.selective && no_tt_move && node.depth >= selectivity::iir_min_depth &&
        (node.is_pv() || node.cut_node))
      --node.depth;

    const SingularResult singular = singular_search(state, node, static_eval, tt_entry);
    if (singular.cutoff) return *singular.cutoff;

    const TTEntry best = search_moves(state, node, static_eval, tt_entry, singular.extension);
    if (thread_.limiter.expired()) return draw_score;
    store_result(state, node, static_eval, best);
    return best.score;
  }

  /// Keeps a run of extensions from taking over the search.
  [[nodiscard]] bool may_extend(const Node& node) const {
    return 2 * node.ply < 3 * thread_.limiter.depth() + 4;
  }

  /// Re-searches keep the usual depth at the root, and far beyond the iteration's depth. A deeper
  /// one uses up no depth, so a line of nothing else would never end.
  [[nodiscard]] bool may_adjust_research(const Node& node) const {
    return node.ply > 0 && node.ply < 2 * thread_.limiter.depth() + 4;
  }

  std::optional<Score> probe_tablebases(const Position& position) {
    if (position.board().occupied().count() > tablebase_men_) return std::nullopt;
    const auto score = tablebases::probe(position);
    if (score) thread_.limiter.count_tablebase_hit();
    return score;
  }

  /// The plies to add in hindsight, now that it is known what the last move did to the evaluation.
  int hindsight(const Node& node) {
    const Frame& frame = thread_.stack[node.ply];
    const Frame& parent = frame.earlier(1);
    if (frame.evaluation == no_score || parent.evaluation == no_score) return 0;
    return selectivity::hindsight_adjustment(node, parent.reduction,
                                             frame.evaluation + parent.evaluation);
  }

  /// Tries reverse futility pruning, razoring and null-move pruning. Returns a score if one of them
  /// prunes the node.
  std::optional<Score> prune_node(const State& state, const Node& node,
                                  const StaticEval& static_eval) {
    const Position& position = Rules::position(state);
    if (!thread_.selective || node.is_pv() || position.in_check() || is_proven(node.beta) ||
        is_mop_up(position.board(), position.side_to_move()))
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
    // skipped where zugzwang is common: with at most one minor piece, and on the way to mate.
    if (static_eval.estimate < node.beta || node.depth < selectivity::null_move_min_depth ||
        thread_.follows_null_move(node) || !is_zugzwang_unlikely(position) || !node.cut_node ||
        selectivity::is_lopsided(node.beta))
      return std::nullopt;
    thread_.table.prefetch(thread_.key(state) ^ chess::zobrist.black_to_move);
    thread_.history.record_null_move(thread_.stack[node.ply]);
    Node child = node.child();
    child.depth -= selectivity::null_move_reduction(node, static_eval);
    if (in_danger)
      child.depth = std::max(child.depth, selectivity::king_danger_min_null_move_depth);
    const Score score = -search(state.after_null_move(), child);
    if (score < node.beta) return std::nullopt;
    return is_proven(score) ? node.beta : score;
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

  /// `extension` is for the TT move.
  TTEntry search_moves(const State& state, Node node, const StaticEval& static_eval,
                       const std::optional<TTEntry>& tt_entry, int extension) {
    const Position& position = Rules::position(state);
    Frame& frame = thread_.stack[node.ply];
    TTEntry best{Move::none(), -infinite_score,        node.depth,
                 Bound::upper, static_eval.evaluation, node.was_pv};
    const bool pv_node = node.is_pv();
    const bool tactical_tt_move =
        tt_entry && tt_entry->move != Move::none() && !is_quiet(position, tt_entry->move);
    const int node_reduction =
        selectivity::lmr_for_node(node, static_eval.improving, tactical_tt_move);

    MovePicker picker = thread_.pick(state, MovePicker::Scope::all, node.ply, tt_entry);
    chess::MoveList failed_moves;
    int tried = 0;
    for (Move move = picker.next(); move != Move::none(); move = picker.next(), ++tried) {
      if (move == node.excluded) continue;
      const selectivity::LateMove late{tried, thread_.history.score(frame, position, move),
                                       is_quiet(position, move)};
      if (avoids_loss(best.score) && prune_move(position, move, node, static_eval, late, picker))
        continue;

      const auto [score, continues] =
          failed_moves.empty()
              ? search_first_move(state, move, node, extension)
              : thread_.try_move(state, move, node, [&](const State& next, const Node& here) {
                  const int plies = reduction(here, late, node_reduction, Rules::position(next));
                  return search_late_move(next, here, plies, best.score);
                });
      if (thread_.limiter.expired()) return best;

      best.score = std::max(best.score, score);
      if (score > node.alpha) {
        node.alpha = score;
        best.move = move;
        best.bound = score >= node.beta ? Bound::lower : Bound::exact;
        if (pv_node) thread_.pv.extend(node.ply, move, continues);
      }
      if (score >= node.beta) {
        ++frame.cutoffs;
        thread_.history.update(frame, position, move, failed_moves, node.depth);
        return best;
      }
      failed_moves.push_back(move);
    }
    if (tried == 0) {
      best.score = position.in_check() ? mated_at(node.ply) : draw_score;
      best.bound = Bound::exact;
    }
    return best;
  }

  /// Tries LMP, futility, history and SEE pruning, and returns whether to skip `move`. The first
  /// two also make `picker` skip the remaining quiet moves.
  bool prune_move(const Position& position, Move move, const Node& node,
                  const StaticEval& static_eval, const selectivity::LateMove& late,
                  MovePicker& picker) const {
    using namespace selectivity;
    if (!thread_.selective || picker.gave_good_tactical() ||
        !position.has_pieces(position.side_to_move()) || is_proven(node.alpha) ||
        is_mop_up(position.board(), position.side_to_move()))
      return false;
    if (node.depth > 1 && CheckingSquares(position).reached_by(move)) return false;
    int depth = node.depth;
    if (late.quiet) {
      depth = std::max(0, depth - lmr_for_move(depth, late) / one_ply);
      if (late.moves_tried >= lmp_move_count(node.depth, static_eval.improving) ||
          (!position.in_check() && futility_pruning(node, static_eval, depth) &&
           !has_king_attack(position, node))) {
        picker.skip_quiets();
        return true;
      }
      if (history_pruning(node.depth, late.history_score)) return true;
    }
    const chess::Bitboard squares = chess::Bitboard(move.from()) | chess::Bitboard(move.to());
    return Rules::captures_are_certain && (thread_.stack[node.ply].threats.all() & squares).any() &&
           !see_ge(position, move, -see_pruning_margin(depth, late.quiet));
  }

  /// The plies by which LMR reduces the move that leads to `after`.
  int reduction(const Node& node, const selectivity::LateMove& late, int node_reduction,
                const Position& after) {
    using namespace selectivity;
    if (!thread_.selective || !allows_lmr(node, late.moves_tried, after.in_check())) return 0;
    int sum = node_reduction + lmr_for_move(node.depth, late);
    if (thread_.stack[node.ply + 1].cutoffs >= many_cutoffs) sum += lmr_many_cutoffs;
    if (after.in_check()) sum -= lmr_check;
    if (sum >= one_ply && has_king_danger(after, after.side_to_move())) sum -= lmr_king_danger;
    return whole_plies(node, sum);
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
        tt_entry->depth < node.depth - singular_depth_slack || is_proven(tt_entry->score) ||
        !may_extend(node))
      return {};

    const Score singular_beta = tt_entry->score - singular_margin(node.depth);
    const Node others{singular_beta - 1, singular_beta,  (node.depth - 1) / 2, node.ply,
                      node.cut_node,     tt_entry->move, node.was_pv};
    const Score score = search_moves(state, others, static_eval, std::nullopt, 0).score;
    if (score < singular_beta)
      return {!node.is_pv() && score < singular_beta - double_extension_margin ? 2 : 1};
    if (score >= node.beta && !node.is_pv() && !is_proven(score)) return {.cutoff = score};
    if (tt_entry->score >= node.beta) return {-2};
    return {node.cut_node ? -1 : 0};
  }

  void store_result(const State& state, const Node& node, const StaticEval& static_eval,
                    const TTEntry& best) {
    const Position& position = Rules::position(state);
    const Frame& frame = thread_.stack[node.ply];
    thread_.table.store(thread_.key(state), node.ply, best);
    // When every move fails low, the opponent's last move was a good one.
    if (best.bound == Bound::upper && (node.cut_node || node.is_pv())) {
      const int bonus = MoveHistory::bonus(node.depth) * tunables::fail_low_bonus_percent / 100;
      thread_.history.adjust_played(frame.earlier(1), bonus);
    }
    // Correction history skips captures, whose gain is not an error of the evaluation.
    const bool quiet_best =
        !position.in_check() && (best.move == Move::none() || is_quiet(position, best.move));
    if (quiet_best && thread_.is_correctable(static_eval.evaluation) && !is_proven(best.score) &&
        best.refines(static_eval.corrected))
      CorrectionHistory::learn(frame, best.score - static_eval.corrected, node.depth);
  }

  ThreadData<Rules>& thread_;
  const int tablebase_men_;
};

}  // namespace ajeeb::search
