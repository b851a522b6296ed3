#pragma once

#include "engine/search/checks.hpp"
#include "engine/search/deepening.hpp"
#include "engine/search/quiescence.hpp"
#include "engine/search/siege.hpp"
#include "engine/search/tablebases.hpp"

namespace ajeeb::search {

/// Fail-soft principal-variation search, for one thread.
template <class Rules>
class TreeSearch {
 public:
  using State = typename Rules::State;

  TreeSearch(const Rules& rules, const State& root, const Task& task, Meter& meter, Memory& memory)
      : walk_(rules, task, meter, memory),
        root_(root),
        tablebase_men_(Rules::plays_to_win && task.limits.tablebases && walk_.selective
                           ? tablebases::most_men()
                           : 0) {
    walk_.assess(root, 0, std::nullopt);
  }

  Line search_root_move(const RootMove& request) {
    const Node node{request.alpha, infinite_score, request.depth, 0};
    Trial trial{request.expected};
    if (request.alpha != -infinite_score) {
      int plies = reduction(node, late_move(root_, request.move, node, request.place, true));
      if (Rules::plays_to_win) plies = selectivity::root_move_reduction(node, plies);
      trial = walk_.try_move(root_, request.move, {node.alpha, node.alpha + 1, node.depth, 0},
                             [&](const State& next, const Node& here) {
                               return search_later_move(next, here, plies);
                             });
      if (trial.score <= request.alpha) return {trial.score, {request.move}};
    }
    trial = aspire(request.move, node, trial.score);
    walk_.variations.extend(0, request.move, trial.continues);
    return {trial.score, walk_.variations.at(0)};
  }

 private:
  using Position = chess::Position;
  using Move = chess::Move;

  /// A narrow window around the `expected` score is cheaper, even if it must now and then be
  /// widened.
  Trial aspire(Move move, const Node& widest, Score expected) {
    Node node = widest;
    Score margin = selectivity::aspiration_window;
    if (node.depth >= selectivity::aspiration_min_depth && !is_decisive(expected)) {
      node.alpha = std::max(widest.alpha, expected - margin);
      node.beta = expected + margin;
    }
    for (;; margin *= 2) {
      const Trial trial = search_first_move(root_, move, node, 0);
      if (walk_.meter.expired()) return trial;
      if (trial.score >= node.beta) {
        node.beta = std::min(widest.beta, trial.score + margin);
      } else if (trial.score <= node.alpha && node.alpha > widest.alpha) {
        node.alpha = std::max(widest.alpha, trial.score - margin);
      } else {
        return trial;
      }
    }
  }

  Score search(const State& state, Node node) {
    const Position& position = Rules::position(state);
    // A check is forcing: see how it ends.
    if (position.in_check() && (!walk_.selective || may_extend(node))) ++node.depth;
    if (node.depth <= 0) return quiesce(walk_, state, node);
    if (const auto score = walk_.enter(state, node)) return *score;

    // No line from here can better a mate that is already found nearer the root.
    if (!node.is_principal() && mate_at(node.ply + 1) <= node.alpha) return node.alpha;
    if (!node.is_principal() && mated_at(node.ply) >= node.beta) return node.beta;

    const auto known = walk_.table.probe(walk_.rules.key(state), node.ply);
    if (walk_.is_settled(state, node, known)) return known->score;
    if (const auto score = look_up_ending(position)) return *score;

    const Outlook outlook = walk_.assess(state, node.ply, known);
    walk_.history.killer(node.ply + 1) = Move::none();
    if (const auto score = prune_node(state, node, outlook)) return *score;

    const bool unknown = !known || known->move == Move::none();
    if (walk_.selective && unknown && node.depth >= selectivity::unknown_node_min_depth &&
        (node.is_principal() || node.expects_cutoff))
      --node.depth;

    const Finding best = search_moves(state, node, outlook, known);
    if (walk_.meter.expired()) return draw_score;
    remember(state, node, outlook, best);
    return best.score;
  }

  /// Keeps a run of extensions from taking over the search.
  [[nodiscard]] bool may_extend(const Node& node) const {
    return 2 * node.ply < 3 * walk_.meter.depth() + 4;
  }

  std::optional<Score> look_up_ending(const Position& position) {
    if (position.board().occupied().count() > tablebase_men_) return std::nullopt;
    const auto score = tablebases::probe(position);
    if (score) walk_.meter.count_tablebase_hit();
    return score;
  }

  /// A score, if the node's outcome seems sure without trying its moves.
  std::optional<Score> prune_node(const State& state, const Node& node, const Outlook& outlook) {
    const Position& position = Rules::position(state);
    if (!walk_.selective || node.is_principal() || position.in_check() ||
        selectivity::is_lopsided(node.beta))
      return std::nullopt;

    const bool besieged =
        outlook.estimate >= node.beta && fears_mate(position, position.side_to_move());
    if (!besieged && selectivity::is_far_ahead(node, outlook))
      return (outlook.estimate + node.beta) / 2;
    if (selectivity::is_far_behind(node, outlook) && !has_attack(position, node)) {
      const Score score = quiesce(walk_, state, {node.alpha, node.beta, 0, node.ply});
      if (score <= node.alpha) return score;
    }

    // If even a free move for the opponent leaves us at beta, a real move will. That proves nothing
    // with no more than a minor piece: zugzwang is common there.
    if (outlook.estimate < node.beta || node.depth < selectivity::null_move_min_depth ||
        walk_.history.follows_pass(node.ply) || !has_moves_to_spare(position))
      return std::nullopt;
    walk_.history.follow_pass(node.ply);
    Node child = node.child();
    child.depth -= selectivity::null_move_reduction(node, outlook);
    if (besieged) child.depth = std::max(child.depth, selectivity::siege_min_depth_after_pass);
    const Score score = -search(state.after_pass(), child);
    if (score < node.beta) return std::nullopt;
    return is_win(score) ? node.beta : score;
  }

  static bool fears_mate(const Position& position, chess::Color side) {
    return Rules::plays_to_win && is_besieged(position, side);
  }

  /// Whether a quiet move may lead to a mate within the depth that is left.
  static bool has_attack(const Position& position, const Node& node) {
    return node.depth > 1 && fears_mate(position, ~position.side_to_move());
  }

  static bool has_moves_to_spare(const Position& position) {
    const chess::Board& board = position.board();
    const chess::Bitboard ours = board.men[position.side_to_move()];
    return (ours & board.straight).any() || (ours & (board.knights | board.diagonal)).several();
  }

  Finding search_moves(const State& state, Node node, const Outlook& outlook,
                       const std::optional<Finding>& known) {
    const Position& position = Rules::position(state);
    Finding best{Move::none(), -infinite_score, node.depth, Bound::upper, outlook.evaluation};
    MovePicker picker = walk_.pick(state, MovePicker::Scope::all, node.ply, known);
    if (picker.empty())
      return {Move::none(), position.in_check() ? mated_at(node.ply) : draw_score, node.depth,
              Bound::exact, outlook.evaluation};

    const Singularity singularity = test_singularity(state, node, outlook, known);
    if (singularity.cutoff)
      return {Move::none(), *singularity.cutoff, node.depth / 2, Bound::lower, outlook.evaluation};

    const bool principal = node.is_principal();
    chess::MoveList failures;
    for (int tried = 0; const auto move = picker.next(); ++tried) {
      if (*move == node.excluded) continue;
      const selectivity::LateMove late = late_move(state, *move, node, tried, outlook.improving);
      if (!is_loss(best.score) && prune_move(position, *move, node, outlook, late, picker))
        continue;

      const auto [score, continues] =
          failures.empty()
              ? search_first_move(state, *move, node, singularity.extension)
              : walk_.try_move(state, *move, node, [&](const State& next, const Node& here) {
                  return search_later_move(next, here,
                                           reduction(here, late, Rules::position(next)));
                });
      if (walk_.meter.expired()) break;

      best.score = std::max(best.score, score);
      if (score > node.alpha) {
        node.alpha = score;
        best.move = *move;
        best.bound = score >= node.beta ? Bound::lower : Bound::exact;
        if (principal) walk_.variations.extend(node.ply, *move, continues);
      }
      if (score >= node.beta) {
        walk_.history.reward(position, *move, failures, node.depth, node.ply);
        break;
      }
      failures.push_back(*move);
    }
    return best;
  }

  /// Whether to pass over a move. It may also give up on the quiet ones that are left.
  bool prune_move(const Position& position, Move move, const Node& node, const Outlook& outlook,
                  const selectivity::LateMove& late, MovePicker& picker) const {
    using namespace selectivity;
    if (!walk_.selective || !position.has_pieces(position.side_to_move()) ||
        is_lopsided(node.alpha))
      return false;
    if (node.depth > 1 && CheckingSquares(position).reached_by(move)) return false;
    int depth = node.depth;
    if (late.quiet) {
      depth = std::max(0, depth - usual_reduction(depth, late) / one_ply);
      if (late.moves_tried >= moves_worth_trying(node.depth, outlook.improving) ||
          (!position.in_check() && quiets_are_futile(node, outlook, depth) &&
           !has_attack(position, node))) {
        picker.skip_quiets();
        return true;
      }
      if (has_failed_too_often(node.depth, late.merit)) return true;
    }
    return Rules::captures_are_certain &&
           !exchange_nets(position, move, -tolerable_loss(depth, late.quiet));
  }

  struct Singularity {
    int extension = 0;
    std::optional<Score> cutoff;
  };

  /// Searches, shallowly, all moves but the table's. If none comes near it, it deserves more depth;
  /// if another reaches beta too, one of them will surely hold.
  Singularity test_singularity(const State& state, const Node& node, const Outlook& outlook,
                               const std::optional<Finding>& known) {
    using namespace selectivity;
    if (!walk_.selective || node.depth < singular_min_depth || !known ||
        known->move == Move::none() || known->bound == Bound::upper ||
        known->depth < node.depth - singular_depth_slack || is_decisive(known->score) ||
        !may_extend(node))
      return {};

    const Score bar = known->score - singular_margin(node.depth);
    const Node others{bar - 1,    bar, (node.depth - 1) / 2, node.ply, node.expects_cutoff,
                      known->move};
    const Score score = search_moves(state, others, outlook, std::nullopt).score;
    if (score < bar) return {!node.is_principal() && score < bar - doubly_singular_margin ? 2 : 1};
    if (bar >= node.beta && !node.is_principal()) return {.cutoff = bar};
    return {known->score >= node.beta ? -1 : 0};
  }

  Trial search_first_move(const State& state, Move move, Node node, int extension) {
    node.depth += extension;
    return walk_.try_move(state, move, node, [&](const State& next, const Node& here) {
      return -search(next, here.child());
    });
  }

  /// A later move is expected to fail, which is cheap to prove. Only a surprise is searched fully.
  Score search_later_move(const State& next, const Node& node, int reduction) {
    Score score = -search(next, node.scout(reduction));
    if (score > node.alpha && reduction > 0) score = -search(next, node.scout());
    if (score > node.alpha && node.is_principal()) score = -search(next, node.child());
    return score;
  }

  selectivity::LateMove late_move(const State& state, Move move, const Node& node, int tried,
                                  bool improving) {
    const Position& position = Rules::position(state);
    return {tried, walk_.history.merit(position, move, node.ply), is_quiet(position, move),
            improving};
  }

  [[nodiscard]] int reduction(const Node& node, const selectivity::LateMove& late) const {
    return walk_.selective ? selectivity::late_move_reduction(node, late) : 0;
  }

  [[nodiscard]] int reduction(const Node& node, const selectivity::LateMove& late,
                              const Position& after) const {
    const int plies = reduction(node, late);
    return plies > 0 && fears_mate(after, after.side_to_move()) ? plies - 1 : plies;
  }

  void remember(const State& state, const Node& node, const Outlook& outlook, const Finding& best) {
    const Position& position = Rules::position(state);
    walk_.table.store(walk_.rules.key(state), node.ply, best);
    // What a capture wins is no error of the evaluation.
    const bool calm =
        !position.in_check() && (best.move == Move::none() || is_quiet(position, best.move));
    if (Rules::plays_to_win && calm && !is_decisive(best.score) &&
        best.overrules(outlook.corrected))
      walk_.correction.learn(position, best.score - outlook.corrected, node.depth);
  }

  Walk<Rules> walk_;
  const State& root_;
  const int tablebase_men_;
};

}  // namespace ajeeb::search
