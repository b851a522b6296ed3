// Turns a position from the page's board editor into a FEN.
#pragma once

#include "bridge/games/game.hpp"

namespace ajeeb::games {

/// What decides the castling rights of a drawn position, besides its pieces.
struct CastlingHints {
  bool chess960 = false;
  std::string drawn_from;  ///< The FEN that the drawing began with; empty if there was none.
};

/// Returns the FEN of a drawn position. A king and rook on their usual squares may castle.
/// Elsewhere on their first rank, they keep their earlier right if neither was moved in the editor,
/// and otherwise they may castle only in Chess960. Throws InputError if the position is illegal.
[[nodiscard]] std::string drawn_start(const std::string& kind, const Snapshot& drawn,
                                      const CastlingHints& hints = {});

}  // namespace ajeeb::games
