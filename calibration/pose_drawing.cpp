#include "calibration/pose_drawing.hpp"

#include "engine/text/words.hpp"

namespace ajeeb::calibration {

boost::json::value draw_pose(const Workspace& workspace, const std::optional<FullPose>& pose) {
  const Calibration& values = workspace.calibration();
  const Kinematics* const kinematics = workspace.kinematics();
  if (kinematics == nullptr) return nullptr;
  const auto in_squares = [&](Point point) {
    const auto tidy = [&](double length) {
      return std::round(length / values.sizes.square * 100) / 100;
    };
    return boost::json::object{{"x", tidy(point.x)}, {"y", tidy(point.y)}, {"z", tidy(point.z)}};
  };

  const FullPose shown = pose.value_or(FullPose{values.rest, values.claw_open});
  boost::json::array skeleton;
  for (const Point point : kinematics->skeleton(shown.pose)) skeleton.push_back(in_squares(point));
  boost::json::object places{{"rest", in_squares(kinematics->gripper_at(values.rest))}};
  for (const chess::Color side : chess::colors) {
    if (values.bins[side])
      places[name_of(side) + " bin"] = in_squares(kinematics->gripper_at(*values.bins[side]));
    for (Slot slot{side, 0}; slot.index < values.slots[side].size(); ++slot.index)
      places[name_of(slot)] = in_squares(kinematics->gripper_at(values.slots[side][slot.index]));
  }
  return {{"figure", text::name_in(figure_names, values.mechanism->figure)},
          {"skeleton", skeleton},
          {"closed", values.is_closed(shown.claw)},
          {"lift", values.sizes.lift() / values.sizes.square},
          {"places", places}};
}

}  // namespace ajeeb::calibration
