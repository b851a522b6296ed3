#pragma once

#include <variant>

#include "calibration/workspace.hpp"

namespace ajeeb::robot {

using calibration::Slot;
using chess::Piece;
using chess::Square;

/// The bin of the piece's own side. The arm cannot take anything out of it.
struct Bin {
  bool operator==(const Bin&) const = default;
};

/// Where the claw can take a piece.
using Place = std::variant<Square, Slot, Bin>;

/// The pose in which the gripper picks up or releases `piece` at `place`.
[[nodiscard]] calibration::Pose pose_for(const calibration::Workspace& workspace, Piece piece,
                                         const Place& place);

/// "e4", "white slot 3" or "bin".
[[nodiscard]] std::string to_text(const Place& place);
[[nodiscard]] std::optional<Place> parse_place(std::string_view text);

}  // namespace ajeeb::robot
