#pragma once

#include <variant>

#include "calibration/calibration.hpp"

namespace ajeeb::robot {

using calibration::Slot;
using chess::Piece;
using chess::Square;

/// That of the piece's own side. The arm cannot take anything out of it.
struct Bin {
  bool operator==(const Bin&) const = default;
};

/// Where the claw can take a piece.
using Place = std::variant<Square, Slot, Bin>;

/// "e4", "white slot 3" or "bin".
[[nodiscard]] std::string to_text(const Place& place);
[[nodiscard]] std::optional<Place> parse_place(std::string_view text);

}  // namespace ajeeb::robot
