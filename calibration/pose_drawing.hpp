#pragma once

#include <boost/json.hpp>

#include "calibration/workspace.hpp"

namespace ajeeb::calibration {

/// The page's `PoseDrawing`: the robot at its board, in that pose or else at rest. It is null if
/// the workspace has no kinematics. bridge/web/page/types.js lists the members.
[[nodiscard]] boost::json::value draw_pose(const Workspace& workspace,
                                           const std::optional<FullPose>& pose);

}  // namespace ajeeb::calibration
