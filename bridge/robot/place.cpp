#include "bridge/robot/place.hpp"

namespace ajeeb::robot {

calibration::Pose pose_for(const calibration::Workspace& workspace, Piece piece,
                           const Place& place) {
  const calibration::Calibration& calibration = workspace.calibration();
  if (const Square* const square = std::get_if<Square>(&place))
    return workspace.gripping(piece, calibration.squares[*square]);
  if (const Slot* const slot = std::get_if<Slot>(&place))
    return workspace.gripping(piece, calibration.slots[slot->side].at(slot->index));
  return calibration.bins[color_of(piece)].value();
}

std::string to_text(const Place& place) {
  if (const Square* const square = std::get_if<Square>(&place)) return name_of(*square);
  if (const Slot* const slot = std::get_if<Slot>(&place)) return name_of(*slot);
  return "bin";
}

std::optional<Place> parse_place(std::string_view text) {
  if (const auto square = chess::parse_square(text)) return *square;
  if (const auto slot = calibration::parse_slot(text)) return *slot;
  return text == to_text(Bin()) ? std::optional<Place>(Bin()) : std::nullopt;
}

}  // namespace ajeeb::robot
