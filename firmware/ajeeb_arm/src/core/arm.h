#pragma once

#include "protocol.h"
#include "trajectory.h"

namespace ajeeb {
namespace firmware {

/// Where the claw grips or lets go.
struct Place {
  uint16_t base;
  uint16_t reach;
  uint16_t height;
};

/// Plans and runs the arm's motions. A command is checked completely before anything moves, and a
/// refused command changes nothing. One motion runs at a time, frame by frame.
class Arm {
 public:
  explicit Arm(uint8_t pin_count) : pin_count_(pin_count) {}

  /// Changing the pins stops the pulses, as a reset does. `switched` is 1 for an on/off gripper
  /// such as a magnet, and 0 for a servo.
  Verdict set_pins(const Pins& pins, uint16_t switched);
  Verdict set_joint(uint16_t joint, const JointSetup& setup);
  Verdict set_grip(uint16_t pulse);
  Verdict wake(uint32_t identity);
  /// Transfers are numbered consecutively from 1, so that none can be made twice.
  Verdict carry(uint16_t number, const Place& from, const Place& to);
  Verdict park();
  /// Lifts, travels and lowers, and leaves the claw as it is.
  Verdict visit(const Place& place);
  /// Moves without lifting, so the base and the reach may move only a little.
  Verdict jog(const Place& place, uint16_t claw_pulse);

  // For an arm that has no single lifting joint, and whose path the host plans.

  /// Points are numbered consecutively. Point 0 must be the arm's current pose. The claw's pulse is
  /// ignored.
  Verdict set_point(uint16_t index, const Pulses& point);
  /// A transfer along the first `count` points.
  Verdict route(uint16_t number, uint16_t count, uint16_t grip_at, uint16_t release_at);
  /// Follows the first `count` points, and then moves the claw.
  Verdict move(uint16_t count, uint16_t claw_pulse);

  /// Freezes the pulses until `resume`. A visit, a jog or a move is abandoned, because its target
  /// may be the reason for the stop.
  void stop();
  void resume();
  /// Abandons the transfer of a stopped arm. On `resume` the claw opens where it is, and a polar
  /// arm then lifts.
  Verdict cancel();

  void advance_frame();
  const Pulses& pulses() const { return pulses_; }
  const Pins& pins() const { return pins_; }
  bool has_switched_gripper() const { return joints_[claw].switched; }
  bool gripper_is_on() const { return pulses_.of[claw] != 0 && pulses_.of[claw] == grip_; }
  Status status() const;

 private:
  struct Step {
    Pulses target;
    Phase phase;  ///< The transfer's phase from the start of this step.
  };
  /// One step for each point after the first, and three for the claw: open, grip and release.
  static const uint8_t most_steps = most_points + 3;

  bool busy() const { return next_step_ < step_count_ || !trajectory_.finished(); }
  bool is_set_up() const;
  bool allows(const Place& place) const;
  Verdict may_move() const;
  Verdict may_follow(uint16_t count) const;
  State state() const;

  void clear_steps();
  void add_step(const Pulses& target, Phase phase);
  void add_step(Joint joint, uint16_t pulse, Phase phase);
  void add_rest_step(Joint joint, Phase phase) { add_step(joint, joints_[joint].rest, phase); }
  void add_visit(const Place& place, uint16_t claw_on_the_way, Phase phase);
  void add_parking();
  void insert_claw_step(uint8_t index, uint16_t pulse, Phase phase);

  uint8_t pin_count_;
  Pins pins_ = usual_pins;
  JointSetup joints_[joint_count] = {};
  uint16_t grip_ = 0;
  Pulses pulses_ = {};

  Step steps_[most_steps] = {};
  uint8_t step_count_ = 0;
  uint8_t next_step_ = 0;
  Trajectory trajectory_;
  bool posing_ = false;  ///< The steps are those of a visit, a jog or a move.
  /// While the arm is at rest, `steps_` stores the points that it has been sent.
  uint8_t point_count_ = 0;
  bool follows_paths_ = false;

  bool stopped_ = false;
  uint32_t identity_ = 0;
  uint16_t transfer_ = 0;
  Phase phase_ = Phase::none;
};

}  // namespace firmware
}  // namespace ajeeb
