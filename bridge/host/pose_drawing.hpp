#pragma once

#include <boost/json.hpp>

#include "calibration/workspace.hpp"

namespace ajeeb::host {

/// The page's `PoseDrawing`: the robot at its board, in that pose or else at rest. It is null if
/// the workspace has no kinematics. web/page/types.js lists the members.
[[nodiscard]] boost::json::value draw_pose(const calibration::Workspace& workspace,
                                           const std::optional<calibration::FullPose>& pose);

}  // namespace ajeeb::host
