// What teaching starts from, for the robots that people build.
#pragma once

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

struct Profile {
  std::string_view name;
  std::string_view title;
  /// Nothing in it is taught.
  Calibration values;
};

[[nodiscard]] const std::vector<Profile>& profiles();
/// Throws InputError, which lists the names.
[[nodiscard]] const Profile& find_profile(std::string_view name);

/// What a file of that mechanism has unless it says otherwise. It has three servos, if any.
[[nodiscard]] Calibration defaults_for(Mechanism mechanism);

}  // namespace ajeeb::calibration
