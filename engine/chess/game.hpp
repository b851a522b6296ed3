#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/chess/position.hpp"

namespace ajeeb::chess {

enum class Ending : std::uint8_t {
  checkmate,
  stalemate,
  insufficient_material,
  fivefold_repetition,
  seventy_five_moves,
  threefold_repetition,  ///< Has to be claimed.
  fifty_moves,           ///< Has to be claimed.
};

[[nodiscard]] std::string_view name_of(Ending ending);

/// A starting position and the moves played from it.
class Game {
 public:
  explicit Game(const Position& start = Position::initial()) : positions_{start} {}

  [[nodiscard]] const Position& start() const { return positions_.front(); }
  [[nodiscard]] const Position& position() const { return positions_.back(); }
  /// One more than there are moves.
  [[nodiscard]] const std::vector<Position>& positions() const { return positions_; }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }

  /// `move` must be legal. Play may go on past a draw: only the players end a game.
  void play(Move move);
  void undo();

  /// Why the game is over, or could be claimed to be, in the present position.
  [[nodiscard]] std::optional<Ending> ending() const;

 private:
  std::vector<Position> positions_;
  std::vector<Move> moves_;
};

}  // namespace ajeeb::chess
