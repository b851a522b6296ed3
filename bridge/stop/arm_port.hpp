#pragma once

#include <string>

namespace ajeeb::stop {

/// Where a real arm is plugged in, and what runs it.
struct ArmPort {
  std::string device;      ///< Empty if there is no real arm.
  std::string controller;  ///< Its name in the table of controllers. Empty if it is not known.

  bool operator==(const ArmPort&) const = default;
};

}  // namespace ajeeb::stop
