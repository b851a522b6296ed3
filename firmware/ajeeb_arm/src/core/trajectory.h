#pragma once

#include "pulses.h"

namespace ajeeb {
namespace firmware {

/// One eased movement. Its joints start and arrive together, and none exceeds its speed.
class Trajectory {
 public:
  /// A joint whose target is 0 does not move. A joint that has no pulse yet gets its target at
  /// once, and is then given time to get there from its unknown position.
  void begin(const Pulses& from, const Pulses& to, const JointSetup (&joints)[joint_count]);

  bool finished() const { return elapsed_ >= cruise_ + ramp_; }
  /// The pulses for the next frame.
  Pulses advance_frame();

 private:
  uint32_t progress() const;

  Pulses from_ = {};
  Pulses to_ = {};
  // In milliseconds.
  uint32_t cruise_ = 0;  ///< The time that it would take at full speed throughout.
  uint32_t ramp_ = 0;    ///< The time to reach full speed, and to come down from it.
  uint32_t elapsed_ = 0;
};

}  // namespace firmware
}  // namespace ajeeb
