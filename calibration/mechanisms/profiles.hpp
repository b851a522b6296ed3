// What teaching starts from, for the robots that people build.
#pragma once

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

struct Profile {
  std::string_view name;
  std::string_view title;
  /// Nothing in it is taught.
  Calibration values;
  /// How far above the table the board's surface must be for those values, in millimetres.
  double board_height = 0;
};

/// Where the profile's usual board must stand, in a sentence; empty if any place will do.
[[nodiscard]] std::string describe_placement(const Profile& profile);

[[nodiscard]] const std::vector<Profile>& profiles();
/// Throws InputError, which lists the names.
[[nodiscard]] const Profile& find_profile(std::string_view name);

/// What a file of that mechanism has unless it says otherwise. It has three servos, if any.
[[nodiscard]] Calibration defaults_for(Mechanism mechanism);

}  // namespace ajeeb::calibration
