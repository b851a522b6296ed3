#pragma once

#include "bridge/match/scene.hpp"

namespace ajeeb::console {

enum class Style : bool { plain, colour };

/// The board as lines of text from the side of `viewer`, with each label beside its piece.
[[nodiscard]] std::string diagram(const match::View& view, table::Side viewer, Style style);

}  // namespace ajeeb::console
