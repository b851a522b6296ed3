#pragma once

#include <array>

#include "calibration/mechanism.hpp"

namespace ajeeb::calibration {

inline constexpr Joint base_joint = 0;
inline constexpr Joint reach_joint = 1;
inline constexpr Joint height_joint = lifting_joint;
inline constexpr std::array<Joint, 3> polar_joints = {base_joint, reach_joint, height_joint};

}  // namespace ajeeb::calibration
