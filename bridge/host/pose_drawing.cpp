#include "bridge/host/pose_drawing.hpp"

#include "engine/text/words.hpp"

namespace ajeeb::host {

boost::json::value draw_pose(const calibration::Workspace& workspace,
                             const std::optional<calibration::FullPose>& pose) {
  const calibration::Calibration& values = workspace.calibration();
  const calibration::Kinematics* const kinematics = workspace.kinematics();
  if (kinematics == nullptr) return nullptr;
  const auto in_squares = [&](calibration::Point point) {
    const auto tidy = [&](double length) {
      return std::round(length / values.sizes.square * 100) / 100;
    };
    return boost::json::object{{"x", tidy(point.x)}, {"y", tidy(point.y)}, {"z", tidy(point.z)}};
  };

  const calibration::FullPose shown =
      pose.value_or(calibration::FullPose{values.rest, values.claw_open});
  boost::json::array skeleton;
  for (const calibration::Point point : kinematics->skeleton(shown.pose))
    skeleton.push_back(in_squares(point));
  boost::json::object places{{"rest", in_squares(kinematics->gripper_at(values.rest))}};
  for (const chess::Color side : chess::colors) {
    if (values.bins[side])
      places[name_of(side) + " bin"] = in_squares(kinematics->gripper_at(*values.bins[side]));
    for (calibration::Slot slot{side, 0}; slot.index < values.slots[side].size(); ++slot.index)
      places[name_of(slot)] = in_squares(kinematics->gripper_at(values.slots[side][slot.index]));
  }
  return {{"figure", text::name_in(calibration::figure_names, values.mechanism->figure)},
          {"skeleton", skeleton},
          {"closed", values.is_closed(shown.claw)},
          {"lift", values.sizes.lift() / values.sizes.square},
          {"places", places}};
}

}  // namespace ajeeb::host
