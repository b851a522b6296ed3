#include "bridge/minecraft/board_builder.hpp"

#include "engine/chess/bitboard.hpp"

namespace ajeeb::minecraft {
namespace {

constexpr int side = 24;
constexpr int rim = 2;
constexpr int lift = 2;
constexpr int tallest_figure = 6;
/// Minetest ignores a fill of fewer than 50 blocks when no player is near. Clearing a square to
/// this height is a larger fill, which loads the area for the small fills that follow it.
constexpr int headroom = tallest_figure + lift;

bool is_within(int value, int least, int most) { return value >= least && value <= most; }

/// The blocks of a piece, relative to the block that it stands on. It is at most three blocks wide.
/// Each piece type has its own shape and colour on top. Black's pieces are blue, so that they can
/// be seen on black squares.
std::vector<Fill> figure_of(chess::Piece piece) {
  const bool white = color_of(piece) == chess::Color::white;
  const Block body = white ? blocks::sandstone : blocks::blue_wool;
  const int ahead = white ? -1 : 1;
  const auto column = [](int from, int to, Block block) {
    return Fill{{0, from, 0}, {0, to, 0}, block};
  };
  const auto across = [](int y, Block block) { return Fill{{-1, y, 0}, {1, y, 0}, block}; };
  const auto along = [](int y, Block block) { return Fill{{0, y, -1}, {0, y, 1}, block}; };

  if (type_of(piece) == chess::checkers_man) return {across(1, body), along(1, body)};
  if (type_of(piece) == chess::checkers_king)
    return {
        {{-1, 1, 0}, {1, 2, 0}, body}, {{0, 1, -1}, {0, 2, 1}, body}, column(3, 4, blocks::gold)};
  switch (type_of(piece)) {
    case chess::PieceType::pawn: return {column(1, 2, body)};
    case chess::PieceType::knight:
      return {column(1, 3, body), {{0, 4, 0}, {0, 4, ahead}, blocks::lime_wool}};
    case chess::PieceType::bishop: return {column(1, 3, body), column(4, 5, blocks::magenta_wool)};
    case chess::PieceType::rook:
      return {
          column(1, 2, body), {{-1, 3, 0}, {1, 4, 0}, blocks::red_wool}, column(4, 4, blocks::air)};
    case chess::PieceType::queen:
      return {column(1, 4, body), across(5, blocks::diamond), along(5, blocks::diamond)};
    case chess::PieceType::king: break;
  }
  return {column(1, 3, body), column(4, tallest_figure, blocks::gold), across(5, blocks::gold)};
}

}  // namespace

Point BoardBuilder::origin_before(Point player) {
  return {player.x - side / 2, player.y + 1, player.z - rim};
}

Point BoardBuilder::player_position() const { return origin_ + Point{side / 2, 1, rim}; }

Fill BoardBuilder::site() const {
  return {origin_ + Point{-rim, -1, 1 - side - rim}, origin_ + Point{side - 1 + rim, headroom, rim},
          blocks::air};
}

Point BoardBuilder::centre_of(chess::Square square) const {
  return origin_ + Point{3 * file_of(square) + 1, 0, -3 * rank_of(square) - 1};
}

std::optional<chess::Square> BoardBuilder::square_at(Point block) const {
  const Point at = block - origin_;
  if (!is_within(at.x, 0, side - 1) || !is_within(-at.z, 0, side - 1) ||
      !is_within(at.y, 0, headroom))
    return std::nullopt;
  return chess::make_square(at.x / 3, -at.z / 3);
}

bool BoardBuilder::is_on_rim(Point block) const {
  const Fill all = site();
  return block.y == origin_.y && is_within(block.x, all.from.x, all.to.x) &&
         is_within(block.z, all.from.z, all.to.z) && !square_at(block);
}

std::vector<Fill> BoardBuilder::draw(const Picture& picture) {
  std::vector<Fill> fills;
  if (!drawn_) build(fills);
  const Picture before = drawn_.value_or(Picture());
  for (const chess::Square square : chess::all_squares) {
    const Cell& was = before[square];
    const Cell& cell = picture[square];
    const Point centre = centre_of(square);
    if (was.piece != cell.piece || was.lifted != cell.lifted) {
      if (drawn_)
        fills.push_back({centre + Point{-1, 1, -1}, centre + Point{1, headroom, 1}, blocks::air});
      const Point base = centre + Point{0, cell.lifted ? lift : 0, 0};
      for (const Fill& part :
           cell.piece == chess::Piece::none ? std::vector<Fill>() : figure_of(cell.piece))
        fills.push_back({base + part.from, base + part.to, part.block});
    }
    if (was.lit != cell.lit) fills.push_back(floor_of(square, cell.lit));
  }
  drawn_ = picture;
  return fills;
}

void BoardBuilder::build(std::vector<Fill>& fills) const {
  const Fill all = site();
  fills.push_back(all);
  fills.push_back({all.from, {all.to.x, origin_.y, all.to.z}, blocks::gold});
  fills.push_back(
      {origin_ + Point{0, 0, 1 - side}, origin_ + Point{side - 1, 0, 0}, blocks::white_wool});
  for (const chess::Square square : ~chess::light_squares) fills.push_back(floor_of(square, false));
}

Fill BoardBuilder::floor_of(chess::Square square, bool lit) const {
  const Block wool =
      chess::light_squares.contains(square) ? blocks::white_wool : blocks::black_wool;
  return {centre_of(square) + Point{-1, 0, -1}, centre_of(square) + Point{1, 0, 1},
          lit ? blocks::glowstone : wool};
}

}  // namespace ajeeb::minecraft
