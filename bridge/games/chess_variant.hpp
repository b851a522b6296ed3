#pragma once

#include "bridge/games/game.hpp"
#include "engine/chess/fen.hpp"

namespace ajeeb::games {

/// The moves in the notation of a `GameRecord`.
[[nodiscard]] std::vector<std::string> to_texts(const std::vector<chess::Move>& moves);

/// What chess and hidden-value chess share: the pieces, and how moves are read and written.
class ChessVariant : public Game, public Display, public UciNotation {
 public:
  [[nodiscard]] const Display& display() const override { return *this; }
  [[nodiscard]] const UciNotation& uci_notation() const override { return *this; }
  [[nodiscard]] std::string fen() const override { return chess::to_fen(position()); }
  [[nodiscard]] chess::Square checked() const override;
  void check_engine_move(std::string_view move) const override;
  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    return to_texts(moves_on_offer());
  }
  [[nodiscard]] std::vector<MoveDescription> describe_legal_moves() const override;
  [[nodiscard]] std::string read_move(std::string_view typed) const override;

 private:
  [[nodiscard]] virtual const chess::Position& position() const = 0;
  [[nodiscard]] virtual std::vector<chess::Move> moves_on_offer() const = 0;
};

/// Whether to mark a check. In hidden-value chess, a capture that fails gives no check.
enum class Checks : bool { left_out, marked };

/// `move` must be legal.
[[nodiscard]] MoveDescription describe_move(const chess::Position& position, chess::Move move,
                                            Checks checks = Checks::marked);

[[nodiscard]] inline Snapshot snapshot_of(const chess::Position& position) {
  return {position.placement(), position.side_to_move()};
}

/// The tags that a PGN needs for a game that begins at `start`.
[[nodiscard]] Tags start_tags(const chess::Position& start);

/// Whether a castling right belongs to a king off the e-file, or to a rook outside its corner.
[[nodiscard]] bool has_chess960_castling(const chess::Position& start);

}  // namespace ajeeb::games
