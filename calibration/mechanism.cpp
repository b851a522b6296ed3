#include "calibration/mechanism.hpp"

#include "calibration/workspace.hpp"

namespace ajeeb::calibration {

Path Mechanism::path(const Workspace& workspace, const Pose& from, const Pose& to) const {
  Path steps;
  for (const Pose& pose : {workspace.hover(from), workspace.hover(to), to}) {
    if (pose != (steps.empty() ? from : steps.back())) steps.push_back(pose);
  }
  return steps;
}

Workspace Mechanism::while_teaching_rest(const Workspace& workspace, const Pose& /*pose*/) const {
  return workspace;
}

}  // namespace ajeeb::calibration
