#pragma once

#include <vector>

#include "engine/chess/move.hpp"

namespace ajeeb::chess {

/// A starting position and the moves played from it.
template <class Position>
class History {
 public:
  History() : History(Position::initial()) {}
  explicit History(const Position& start) : positions_{start} {}

  [[nodiscard]] const Position& start() const { return positions_.front(); }
  [[nodiscard]] const Position& position() const { return positions_.back(); }
  /// Includes the start, so there is one more position than there are moves.
  [[nodiscard]] const std::vector<Position>& positions() const { return positions_; }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }

  /// `move` must be legal. Play may go on past a draw: only the players end a game.
  void play(Move move) {
    positions_.push_back(position().after(move));
    moves_.push_back(move);
  }

  void undo() {
    if (moves_.empty()) return;
    positions_.pop_back();
    moves_.pop_back();
  }

  /// How often the current position has occurred, including now.
  [[nodiscard]] auto occurrences() const {
    return std::count_if(positions_.begin(), positions_.end(), [&](const Position& earlier) {
      return earlier.key() == position().key();
    });
  }

 private:
  std::vector<Position> positions_;
  std::vector<Move> moves_;
};

}  // namespace ajeeb::chess
