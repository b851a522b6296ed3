#include "engine/checkers/position.hpp"

#include "engine/checkers/movegen.hpp"

namespace ajeeb::checkers {

chess::Placement Position::placement() const {
  chess::Placement placement = chess::empty_placement;
  for (const Color side : chess::colors) {
    for (const Square square : pieces[side])
      placement[square] =
          make_piece(side, kings.contains(square) ? chess::checkers_king : chess::checkers_man);
  }
  return placement;
}

chess::MoveList Position::legal_moves() const {
  chess::MoveList moves;
  for_each_play(*this, [&](const Play& play) { moves.push_back(play.move); });
  return moves;
}

Position Position::after(Move move) const {
  Play meant{move, Bitboard()};
  for_each_play(*this, [&](const Play& play) {
    if (play.move == move) meant = play;
  });
  return after(meant);
}

std::vector<Square> Position::route_of(Move move) const {
  std::vector<Square> found = {move.from(), move.to()};
  auto note = [&](const Play& play, std::span<const Square> route) {
    if (play.move == move) found.assign(route.begin(), route.end());
  };
  if (must_capture()) JumpGenerator(*this, move.from(), note);
  return found;
}

bool Position::must_capture() const { return jumpers(*this, side_to_move).any(); }

}  // namespace ajeeb::checkers
