#include "bridge/games/starts.hpp"

#include "engine/checkers/notation.hpp"
#include "engine/chess/fen.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::games {
namespace {

std::string checkers_fen(const Snapshot& drawn) {
  checkers::Position position{.side_to_move = drawn.to_move};
  for (const chess::Square square : chess::all_squares) {
    const chess::Piece piece = drawn.layout[square];
    if (piece == chess::Piece::none) continue;
    if (!checkers::dark_squares.contains(square))
      throw InputError(name_of(square) +
                       " is a light square, and checkers uses only the dark squares");
    position.put(piece, square);
  }
  return to_fen(position);
}

/// `before` is the position that the drawing began with.
bool may_castle(chess::Square king, chess::Square rook, Side side,
                const std::optional<chess::Position>& before, bool chess960) {
  if (file_of(king) == 4 && (file_of(rook) == 0 || file_of(rook) == 7)) return true;
  if (before && before->board().king[side] == king &&
      before->piece_on(rook) == make_piece(side, chess::PieceType::rook))
    return before->board().castling_rooks.contains(rook);
  // In Chess960 the king begins between its rooks, and so never in a corner.
  return chess960 && file_of(king) != 0 && file_of(king) != 7;
}

std::string chess_fen(const Snapshot& drawn, const CastlingHints& hints) {
  std::optional<chess::Position> before;
  try {
    if (!hints.drawn_from.empty()) before = chess::parse_start(hints.drawn_from);
  } catch (const InputError&) {  // A game of hidden-value chess can end in an illegal position.
  }
  const chess::Setup setup{drawn.layout};
  std::string rights;
  for (const Side side : chess::colors) {
    const auto on_first_rank = [&](chess::PieceType type) {
      return setup.squares_of(make_piece(side, type)) & chess::back_rank(side);
    };
    for (const chess::Square king : on_first_rank(chess::PieceType::king)) {
      for (const chess::Square rook : on_first_rank(chess::PieceType::rook)) {
        const char file = name_of(rook).front();
        if (may_castle(king, rook, side, before, hints.chess960))
          rights += side == Side::white ? text::upper(file) : file;
      }
    }
  }
  return chess::to_fen(drawn.layout) + (drawn.to_move == Side::white ? " w " : " b ") +
         (rights.empty() ? "-" : rights) + " - 0 1";
}

}  // namespace

std::string drawn_start(const std::string& kind, const Snapshot& drawn,
                        const CastlingHints& hints) {
  chess::Rng rng(1);
  const std::string fen = kind == "checkers" ? checkers_fen(drawn) : chess_fen(drawn, hints);
  return begin_game({.kind = kind, .start = fen}, rng)->fen();
}

}  // namespace ajeeb::games
