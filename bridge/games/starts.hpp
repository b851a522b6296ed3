// Positions that a game may begin from, as FENs.
#pragma once

#include "bridge/games/game.hpp"

namespace ajeeb::games {

/// What decides the castling rights of a drawn position, besides its pieces.
struct CastlingHints {
  bool chess960 = false;
  std::string drawn_from;  ///< The FEN that the drawing began with; empty if there was none.
};

/// A position that someone has drawn. A king and rook on their usual squares may castle. Elsewhere
/// on their first rank, they keep the right that they had if neither was moved in the drawing, and
/// otherwise may castle in Chess960. Throws InputError if that game cannot begin there.
[[nodiscard]] std::string drawn_start(const std::string& kind, const Snapshot& drawn,
                                      const CastlingHints& hints = {});

}  // namespace ajeeb::games
