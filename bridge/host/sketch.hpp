#pragma once

#include <boost/json.hpp>

#include "calibration/workspace.hpp"

namespace ajeeb::host {

/// A robot at its board, as the page draws it; web/page/types.js has the members. With no pose, the
/// robot is shown at rest. It is null without kinematics.
[[nodiscard]] boost::json::value sketch_of(const calibration::Workspace& workspace,
                                           const std::optional<calibration::FullPose>& pose);

}  // namespace ajeeb::host
