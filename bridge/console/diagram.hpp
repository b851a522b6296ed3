#pragma once

#include <set>

#include "bridge/session/scene.hpp"

namespace ajeeb::console {

enum class Style : bool { plain, colour };

struct DiagramOptions {
  Style style = Style::plain;
  bool numbers = true;  ///< A key stands beside the board, if its squares have names of their own.
  std::set<std::string> movers;
  std::set<std::string> landings;
};

/// For the letter of a piece. Anything else stays as it is.
[[nodiscard]] std::string figure_of(const std::string& letter, Style style);

/// The board as lines of text from the side of `viewer`, with each label beside its piece.
[[nodiscard]] std::string diagram(const session::View& view, games::Side viewer,
                                  const DiagramOptions& options);

}  // namespace ajeeb::console
