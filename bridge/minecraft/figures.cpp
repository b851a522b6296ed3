#include "bridge/minecraft/figures.hpp"

namespace ajeeb::minecraft {

// Each piece type has its own shape and colour on top. Black's pieces are blue, so that they can be
// seen on black squares.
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

}  // namespace ajeeb::minecraft
