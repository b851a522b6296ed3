#pragma once

#include <string>

#include "bridge/table/game.hpp"

namespace ajeeb::console {

/// The board as lines of text from the side of `viewer`, with each label beside its piece.
[[nodiscard]] std::string diagram(const table::Layout& layout, const table::Labels& labels,
                                  table::Side viewer);

}  // namespace ajeeb::console
