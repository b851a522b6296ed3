#include "calibration/calibration.hpp"

#include <fmt/core.h>

#include "engine/text/words.hpp"

namespace ajeeb::calibration {

std::string name_of(Slot slot) {
  return fmt::format("{} slot {}", chess::name_of(slot.side), slot.index + 1);
}

std::optional<Slot> parse_slot(std::string_view name) {
  for (const chess::Color side : chess::colors) {
    for (std::size_t index = 0; index < most_slots_a_side; ++index) {
      if (const Slot slot{side, index}; name == name_of(slot)) return slot;
    }
  }
  return std::nullopt;
}

std::string names_of(chess::Bitboard squares) {
  std::vector<std::string> names;
  for (const chess::Square square : squares) names.push_back(chess::name_of(square));
  return text::join(names, ", ");
}

std::string range_fault(const Calibration& calibration, const Pose& pose) {
  for (const PoseJoint& joint : pose_joints) {
    if (const Servo& servo = calibration.*joint.servo; !servo.allows(pose.*joint.angle)) {
      return fmt::format("its {} angle {:g} is outside 0 to {:g}", joint.name, pose.*joint.angle,
                         servo.range);
    }
  }
  return "";
}

}  // namespace ajeeb::calibration
