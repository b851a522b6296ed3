#pragma once

#include <set>

#include "bridge/session/scene.hpp"

namespace ajeeb::console {

enum class Style : bool { plain, colour };

struct DiagramOptions {
  Style style = Style::plain;
  bool numbers = true;             ///< In checkers, print the squares' numbers beside the board.
  std::set<std::string> movers;    ///< The squares of the pieces that can move.
  std::set<std::string> landings;  ///< The squares that they can move to.
};

/// The symbol to print for a piece's letter. Any other text is returned unchanged.
[[nodiscard]] std::string figure_of(const std::string& letter, Style style);

/// The board as lines of text from the side of `viewer`, with each label beside its piece.
[[nodiscard]] std::string diagram(const session::View& view, games::Side viewer,
                                  const DiagramOptions& options);

}  // namespace ajeeb::console
