#pragma once

#include "engine/eval/hidden_value.hpp"
#include "engine/players/chance_node.hpp"
#include "engine/search/tree/chess_rules.hpp"

namespace ajeeb::search {

/// Adapts hidden-value chess, from one player's view, to TreeSearch. An uncertain capture is a
/// chance node.
class HiddenRules {
 public:
  using State = hidden::Field;
  using ThreadEvaluator = StatelessEvaluator<HiddenRules>;

  static constexpr bool captures_are_certain = false;
  static constexpr bool plays_to_win = false;

  HiddenRules(const hidden::View& view, const hidden::Odds& odds)
      : odds_(odds),
        evaluator_(odds, view.side()),
        falls_(view.game().rule() == hidden::FailedCapture::attacker_falls),
        salt_(static_cast<chess::Key>(view.side()) * 2 + (falls_ ? 1 : 0)) {}

  static const chess::Position& position(const State& state) { return state.position(); }
  [[nodiscard]] Score evaluate(const State& state) const { return evaluator_.evaluate(state); }
  [[nodiscard]] chess::Key key(const State& state) const { return odds_.key(state) ^ salt_; }
  [[nodiscard]] chess::Key salt() const { return salt_; }

  template <class Search>
  MoveResult try_move(const State& state, chess::Move move, const Node& node, Search search) const {
    const int chance = odds_.of_success(state, move);
    if (chance == 0)
      return {falls_ ? score_fall(state.after_fall(move), node, search) : -eval::max_evaluation,
              false};
    // A refusal costs nothing, so the capture to try first is the one whose success is best.
    if (chance == hidden::Odds::certain || (!falls_ && node.ply == 0))
      return {search(state.after(move), node)};

    const Score failure = falls_ ? estimate_fall(state.after_fall(move), node, search)
                                 : estimate_refusal(state, node);
    return ChanceNode(static_cast<double>(chance) / hidden::Odds::certain, failure)
        .score(node, [&](const Node& success) { return search(state.after(move), success); });
  }

 private:
  /// The failure of an uncertain capture needs an exact score, which is expensive, so its search is
  /// reduced.
  static constexpr int failure_reduction = 2;

  template <class Search>
  static Score score_fall(const State& fallen, const Node& node, Search search) {
    return fallen.king_is_exposed() ? mated_at(node.ply + 1) : search(fallen, node);
  }

  template <class Search>
  Score estimate_fall(const State& fallen, const Node& node, Search search) const {
    if (node.depth <= failure_reduction && !fallen.king_is_exposed()) return -evaluate(fallen);
    return score_fall(fallen,
                      {-infinite_score, infinite_score, node.depth - failure_reduction, node.ply},
                      search);
  }

  /// The player would choose another move, if there is one.
  [[nodiscard]] Score estimate_refusal(const State& state, const Node& node) const {
    const bool cornered = position(state).in_check() && position(state).legal_moves().size() == 1;
    return cornered ? mated_at(node.ply) : evaluate(state);
  }

  const hidden::Odds& odds_;
  eval::HiddenValue evaluator_;
  bool falls_;
  chess::Key salt_;
};

}  // namespace ajeeb::search
