#pragma once

#include <cstdlib>

#include "engine/chess/game.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::train {

/// Ends a game whose result is clear, since the rest would take time and tell little.
class Adjudicator {
 public:
  explicit Adjudicator(search::Score winning_lead) : winning_lead_(winning_lead) {}

  /// White's half points, if the game is over. `for_white` is the score of the latest search.
  std::optional<int> judge(std::size_t ply, search::Score for_white) {
    constexpr search::Score level = 12;
    if ((for_white > 0) != white_leads_) winning_plies_ = 0;
    white_leads_ = for_white > 0;
    winning_plies_ = std::abs(for_white) >= winning_lead_ ? winning_plies_ + 1 : 0;
    level_plies_ = std::abs(for_white) <= level ? level_plies_ + 1 : 0;
    if (winning_plies_ >= 6 || search::is_decisive(for_white)) return for_white > 0 ? 2 : 0;
    if (level_plies_ >= 12 && ply >= 70) return 1;
    return std::nullopt;
  }

  /// White's half points in a game that the rules have ended.
  static int result_of(const chess::Game& game) {
    if (game.ending() != chess::Ending::checkmate) return 1;
    return game.position().side_to_move() == chess::Color::white ? 0 : 2;
  }

 private:
  search::Score winning_lead_;
  bool white_leads_ = false;
  int winning_plies_ = 0;
  int level_plies_ = 0;
};

}  // namespace ajeeb::train
