#include "engine/chess/types.hpp"

#include "engine/text/words.hpp"

namespace ajeeb::chess {
namespace {

constexpr std::string_view piece_letters = "PpNnBbRrQqKkMmDd";

}  // namespace

std::string name_of(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

std::string name_of(Color color) { return color == Color::white ? "white" : "black"; }

std::string name_of(PieceType type) {
  constexpr EnumArray<PieceType, const char*, 8> names = {"pawn",  "knight", "bishop", "rook",
                                                          "queen", "king",   "man",    "king"};
  return names[type];
}

std::string name_of(Piece piece) {
  return name_of(color_of(piece)) + ' ' + name_of(type_of(piece));
}

char letter_of(Piece piece) { return piece_letters[static_cast<std::size_t>(piece)]; }

std::optional<Piece> parse_piece(char letter) {
  const auto piece = parse_any_piece(letter);
  return piece && is_checker(*piece) ? std::nullopt : piece;
}

std::optional<Piece> parse_any_piece(char letter) {
  const std::size_t index = piece_letters.find(letter);
  if (index == std::string_view::npos) return std::nullopt;
  return static_cast<Piece>(index);
}

std::optional<Square> parse_square(std::string_view name) {
  if (name.size() != 2) return std::nullopt;
  const int file = text::lower(name[0]) - 'a';
  const int rank = name[1] - '1';
  if (!on_board(file, rank)) return std::nullopt;
  return make_square(file, rank);
}

}  // namespace ajeeb::chess
