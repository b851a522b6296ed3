#include "bridge/games/starts.hpp"

#include "engine/checkers/notation.hpp"
#include "engine/chess/fen.hpp"

namespace ajeeb::games {
namespace {

std::string checkers_fen(const Snapshot& drawn) {
  checkers::Position position{.side_to_move = drawn.to_move};
  for (const chess::Square square : chess::all_squares) {
    const chess::Piece piece = drawn.layout[square];
    if (piece == chess::Piece::none) continue;
    if (!checkers::dark_squares.contains(square))
      throw InputError(name_of(square) + " is a light square, and checkers uses only the dark");
    position.put(piece, square);
  }
  return to_fen(position);
}

std::string chess_fen(const Snapshot& drawn) {
  using chess::Square;
  const Layout home = initial_layout();
  std::string rights;
  for (const auto& [right, king, rook] : {std::tuple('K', Square::e1, Square::h1),
                                          {'Q', Square::e1, Square::a1},
                                          {'k', Square::e8, Square::h8},
                                          {'q', Square::e8, Square::a8}}) {
    if (drawn.layout[king] == home[king] && drawn.layout[rook] == home[rook]) rights += right;
  }
  return chess::to_fen(drawn.layout) + (drawn.to_move == Side::white ? " w " : " b ") +
         (rights.empty() ? "-" : rights) + " - 0 1";
}

}  // namespace

std::string drawn_start(const std::string& kind, const Snapshot& drawn) {
  chess::Rng rng(1);
  const std::string fen = kind == "checkers" ? checkers_fen(drawn) : chess_fen(drawn);
  return begin_game({.kind = kind, .start = fen}, rng)->fen();
}

}  // namespace ajeeb::games
