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

/// The board in a world: squares of 3 by 3 wool in a gold plinth.
class BoardBuilder {
 public:
  /// `origin` is the outer corner of a1.
  explicit BoardBuilder(Point origin) : origin_(origin) {}

  /// The origin that has a player stand before White's side, with the plinth at their feet.
  [[nodiscard]] static Point origin_before(Point player);
  /// Where that player then stands.
  [[nodiscard]] Point threshold() const;
  /// It touches no block outside this.
  [[nodiscard]] Fill site() const;
  [[nodiscard]] Point centre_of(chess::Square square) const;

  /// The square that a block belongs to, as its floor or its piece.
  [[nodiscard]] std::optional<chess::Square> square_at(Point block) const;
  [[nodiscard]] bool is_on_rim(Point block) const;

  /// What makes the world show `picture`: at first everything, and then only what has changed.
  [[nodiscard]] std::vector<Fill> draw(const Picture& picture);
  /// The world may not be as it was drawn.
  void forget() { drawn_.reset(); }

 private:
  void build(std::vector<Fill>& fills) const;
  [[nodiscard]] Fill floor_of(chess::Square square, bool lit) const;

  Point origin_;
  std::optional<Picture> drawn_;
};

}  // namespace ajeeb::minecraft
