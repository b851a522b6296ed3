#pragma once

#include "bridge/minecraft/protocol.hpp"
#include "engine/chess/types.hpp"

namespace ajeeb::minecraft {

/// What a square shows.
struct Cell {
  chess::Piece piece = chess::Piece::none;
  bool lifted = false;
  bool lit = false;

  bool operator==(const Cell&) const = default;
};
using Picture = chess::BySquare<Cell>;

/// Computes the blocks of the board: squares of 3 by 3 wool blocks on a gold platform.
class BoardBuilder {
 public:
  /// `origin` is the outer corner of a1.
  explicit BoardBuilder(Point origin) : origin_(origin) {}

  /// The origin that puts the board in front of `player`, with White's side nearest to them.
  [[nodiscard]] static Point origin_before(Point player);
  /// The block on the rim, behind White's pieces, where that player is placed.
  [[nodiscard]] Point player_position() const;
  /// The space that the board occupies. No block outside it is ever changed.
  [[nodiscard]] Fill site() const;
  [[nodiscard]] Point centre_of(chess::Square square) const;

  /// The square that a block belongs to, as its floor or its piece.
  [[nodiscard]] std::optional<chess::Square> square_at(Point block) const;
  [[nodiscard]] bool is_on_rim(Point block) const;

  /// The fills that make the world show `picture`. Only the first call builds the whole board.
  [[nodiscard]] std::vector<Fill> draw(const Picture& picture);
  /// Makes the next draw() build the whole board again, because the world may have changed.
  void forget() { drawn_.reset(); }

 private:
  void build(std::vector<Fill>& fills) const;
  [[nodiscard]] Fill floor_of(chess::Square square, bool lit) const;

  Point origin_;
  std::optional<Picture> drawn_;
};

}  // namespace ajeeb::minecraft
