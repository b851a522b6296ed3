#pragma once

#include "engine/search/syzygy/tablebases.hpp"
#include "engine/search/tree/late_moves.hpp"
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
          node.ply > 0 && may_extend(node) ? selectivity::research_adjustment(score - best) : 0;
      node.depth += adjustment;
      if (reduction + adjustment > 0) score = -search(next, node.null_window_child());
      MoveHistory::learn_from_research(frame, score > node.alpha, node.depth);
    }
    if (score > node.alpha && node.is_pv()) score = -search(next, node.child());
    return score;
  }

 private:
  Score search(const State& state, Node node) {
    const Position& position = Rules::position(state);
    // Check extensions cost strength in a close game, and depth in a won one.
    if (position.in_check() && !thread_.selective) ++node.depth;
    if (node.depth <= 0) return quiesce(thread_, state, node);
    if (const auto score = thread_.enter(state, node)) return *score;

    // Mate distance pruning: no line from here can beat a mate that was found nearer the root.
    if (!node.is_pv() && mate_at(node.ply + 1) <= node.alpha) return node.alpha;
    if (!node.is_pv() && mated_at(node.ply) >= node.beta) return node.beta;

    const auto tt_entry = thread_.table.probe(thread_.key(state), node.ply);
    Frame& frame = thread_.stack[node.ply];
    if (thread_.is_tt_cutoff(state, node, tt_entry)) {
      if (tt_entry->score >= node.beta)
        MoveHistory::learn_from_tt_cutoff(frame, position, tt_entry->move, node.depth);
      return tt_entry->score;
    }
    if (const auto score = probe_tablebases(position)) return *score;
    if (tt_entry) thread_.prefetcher()(position, tt_entry->move);
    node.was_pv = node.is_pv() || (tt_entry && tt_entry->was_pv);

    StaticEval static_eval = thread_.evaluate_node(state, node.ply, tt_entry);
    if (!tt_entry && !position.in_check())
      thread_.table.store(thread_.key(state), node.ply,
                          {.evaluation = static_eval.evaluation, .was_pv = node.was_pv});
    frame.later(1).killer = Move::none();
    frame.later(2).cutoffs = 0;
    node.depth += review_last_move(node);
    if (const auto score = prune_node(state, node, static_eval)) return *score;

    frame.survey(position);
    frame.hunts_mate = selectivity::hunts_mate(node.alpha);
    static_eval.improving |= static_eval.corrected >= node.beta;
    if (const auto score = probcut(state, node, static_eval, tt_entry)) return *score;

    const bool has_tt_move = tt_entry && tt_entry->move != Move::none();
    if (thread_.selective && selectivity::internal_iterative_reduction(node, has_tt_move))
      --node.depth;

    const SingularResult singular = singular_search(state, node, static_eval, tt_entry);
    if (singular.cutoff) return *singular.cutoff;

    const TTEntry best = search_moves(state, node, static_eval, tt_entry, singular.extension);
    if (thread_.limiter.expired()) return draw_score;
    store_result(state, node, static_eval, best);
    return best.score;
  }

  /// Keeps a run of extensions or of deeper re-searches from taking over the search.
  [[nodiscard]] bool may_extend(const Node& node) const {
    return node.ply < 2 * thread_.limiter.depth() + 4;
  }

  std::optional<Score> probe_tablebases(const Position& position) {
    if (position.board().occupied().count() > tablebase_men_) return std::nullopt;
    const auto score = tablebases::probe(position);
    if (score) thread_.limiter.count_tablebase_hit();
    return score;
  }

  /// Now it is known what the last move did to the evaluation. This adjusts the move's history, and
  /// returns the plies to add in hindsight.
  int review_last_move(const Node& node) {
    const Frame& frame = thread_.stack[node.ply];
    const Frame& parent = frame.earlier(1);
    if (frame.evaluation == no_score || parent.evaluation == no_score) return 0;
    const Score our_gain = frame.evaluation + parent.evaluation;
    thread_.history.learn_from_evaluation(parent, -our_gain);
    return selectivity::hindsight_adjustment(node, parent.reduction, our_gain);
  }

  /// Tries reverse futility pruning, razoring and null-move pruning. Returns a score if one of them
  /// prunes the node.
  std::optional<Score> prune_node(const State& state, const Node& node,
                                  const StaticEval& static_eval) {
    const Position& position = Rules::position(state);
    if (!thread_.selective || node.is_pv() || position.in_check() || is_proven(node.beta) ||
        is_mop_up(position.board(), position.side_to_move()))
      return std::nullopt;

    if (selectivity::reverse_futility(node, static_eval))
      return selectivity::towards_beta(static_eval.estimate, node, tunables::rfp_lead_percent);
    if (selectivity::razoring(node, static_eval)) {
      const Score score = quiesce(thread_, state, {node.alpha, node.beta, 0, node.ply});
      if (score <= node.alpha) return score;
    }

    // Null-move pruning (NMP): if we still reach beta after passing, a real move will too. It is
    // skipped where zugzwang is common: with at most one minor piece, and on the way to mate.
    if (!selectivity::allows_null_move(node, static_eval) || thread_.follows_null_move(node) ||
        !is_zugzwang_unlikely(position))
      return std::nullopt;
    thread_.table.prefetch(thread_.key(state) ^ chess::zobrist.black_to_move);
    thread_.history.record_null_move(thread_.stack[node.ply]);
    Node child = node.child();
    child.depth -= selectivity::null_move_reduction(node, static_eval);
    const Score score = -search(state.after_null_move(), child);
    if (score < node.beta) return std::nullopt;
    return is_proven(score) ? node.beta : score;
  }

  /// ProbCut: if a much shallower search beats beta by a wide margin, the full one will beat it
  /// too. That search may be the TT's, or else is one of the good captures.
  std::optional<Score> probcut(const State& state, const Node& node, const StaticEval& static_eval,
                               const std::optional<TTEntry>& tt_entry) {
    using namespace selectivity;
    if (!thread_.selective || !Rules::captures_are_certain || node.is_pv() ||
        is_lopsided(node.beta))
      return std::nullopt;
    if (const Score far_above = node.beta + tt_probcut_margin;
        tt_entry && !is_proven(tt_entry->score) &&
        tt_entry->allows_cutoff(node.depth - probcut_reduction - 1, -infinite_score, far_above) &&
        tt_entry->score >= far_above)
      return far_above;

    const Score beta = probcut_beta(node, static_eval);
    if (node.depth <= probcut_reduction || Rules::position(state).in_check() ||
        (tt_entry && tt_entry->bound != Bound::none && tt_entry->score < beta))
      return std::nullopt;
    const Node raised{beta - 1, beta, node.depth - probcut_reduction, node.ply, node.cut_node};
    const auto verify = [&](const State& next, const Node& here) {
      const Node child = here.child();
      const Score quick = -quiesce(thread_, next, {child.alpha, child.beta, 0, child.ply});
      return quick >= here.beta && child.depth > 0 ? -search(next, child) : quick;
    };
    MovePicker picker = thread_.pick(state, MovePicker::Scope::good_tactical, node.ply, tt_entry,
                                     beta - static_eval.corrected);
    for (Move move = picker.next(); move != Move::none(); move = picker.next()) {
      const Score score = thread_.try_move(state, move, raised, verify).score;
      if (thread_.limiter.expired()) return draw_score;
      if (score < beta) continue;
      thread_.table.store(
          thread_.key(state), node.ply,
          {move, score, raised.depth, Bound::lower, static_eval.evaluation, node.was_pv});
      return is_proven(score) ? score : score - (beta - node.beta);
    }
    return std::nullopt;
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
    const LateMoves<Rules> late_moves(thread_, position, node, static_eval, tt_entry);

    MovePicker picker = thread_.pick(state, MovePicker::Scope::all, node.ply, tt_entry);
    chess::MoveList failed_moves;
    int tried = 0;
    for (Move move = picker.next(); move != Move::none(); move = picker.next(), ++tried) {
      if (move == node.excluded) continue;
      const selectivity::LateMove late{tried, thread_.history.score(frame, position, move),
                                       is_quiet(position, move)};
      if (avoids_loss(best.score) && late_moves.prunes(move, node, late, picker)) continue;

      const auto [score, continues] =
          best.score == -infinite_score
              ? search_first_move(state, move, node, extension)
              : thread_.try_move(state, move, node, [&](const State& next, const Node& here) {
                  const int plies =
                      late_moves.reduction(move, here, late, Rules::position(next).in_check());
                  return search_late_move(next, here, plies, best.score);
                });
      if (thread_.limiter.expired()) return best;

      best.score = std::max(best.score, score);
      if (score <= node.alpha) {
        failed_moves.push_back(move);
        continue;
      }
      best.move = move;
      best.bound = score >= node.beta ? Bound::lower : Bound::exact;
      if (pv_node) thread_.pv.extend(node.ply, move, continues);
      if (score >= node.beta) {
        best.score = cut_off(position, node, static_eval, best, failed_moves);
        return best;
      }
      node.alpha = score;
      if (thread_.selective && selectivity::reduces_after_raising_alpha(node)) --node.depth;
    }
    if (tried == 0) {
      best.score = position.in_check() ? mated_at(node.ply) : draw_score;
      best.bound = Bound::exact;
    }
    return best;
  }

  /// Learns from the beta cutoff by `best`, and returns the node's score.
  Score cut_off(const Position& position, const Node& node, const StaticEval& static_eval,
                const TTEntry& best, const chess::MoveList& failed_moves) {
    Frame& frame = thread_.stack[node.ply];
    ++frame.cutoffs;
    thread_.history.learn_from_cutoff(frame, position, best.move, failed_moves,
                                      selectivity::cutoff_weight(node, static_eval, best.score));
    if (!Rules::plays_to_win || !thread_.selective) return best.score;
    // The deeper the search, the more its score is trusted.
    return selectivity::towards_beta(best.score, node, 100 - 100 / (node.depth + 1));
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
    return {tt_entry->score >= node.beta || node.cut_node ? -2 : 0};
  }

  void store_result(const State& state, const Node& node, const StaticEval& static_eval,
                    const TTEntry& best) {
    const Position& position = Rules::position(state);
    const Frame& frame = thread_.stack[node.ply];
    thread_.table.store(thread_.key(state), node.ply, best);
    if (best.bound == Bound::upper) thread_.history.learn_from_fail_low(frame, node.depth);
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
