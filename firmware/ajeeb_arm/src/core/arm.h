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

/// The arm's rules of motion. An order is checked whole and then carried out alone, a frame at a
/// time; one that is refused changes nothing.
class Arm {
 public:
  explicit Arm(uint8_t pin_count) : pin_count_(pin_count) {}

  /// Other pins than it has end the pulses, as a reset does. `switched` is 1 for a gripper that is
  /// on or off, and 0 for a servo.
  Verdict set_pins(const Pins& pins, uint16_t switched);
  Verdict set_joint(uint16_t joint, const JointSetup& setup);
  Verdict set_grip(uint16_t pulse);
  Verdict wake(uint32_t identity);
  /// Transfers are numbered in turn from 1, so none can be made twice.
  Verdict carry(uint16_t number, const Place& from, const Place& to);
  Verdict park();
  /// Lifts, travels and lowers, and leaves the claw as it is.
  Verdict visit(const Place& place);
  /// Goes straight there, so base and reach may move only a little.
  Verdict jog(const Place& place, uint16_t claw_pulse);

  // For an arm with no one joint that lifts, whose host plans a path.

  /// Points are numbered in turn from 0, which must be where the arm is. They have no claw.
  Verdict set_point(uint16_t index, const Pulses& point);
  /// A transfer along the first `count` points.
  Verdict route(uint16_t number, uint16_t count, uint16_t grip_at, uint16_t release_at);
  /// Follows them with the claw as it is, and then sets that.
  Verdict move(uint16_t count, uint16_t claw_pulse);

  /// Freezes the pulses until `resume`. A visit, a jog or a move is given up, since its place may
  /// be the danger.
  void stop();
  void resume();
  /// While stopped: gives up the transfer. On `resume` the claw lets go where it is, and
  /// lifts if the height joint does that.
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
    Phase phase;  ///< Holds from when the step begins.
  };
  /// Each point but the first, and the claw's opening, gripping and letting go.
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
  /// While it is at rest, the steps hold the points that it has been given.
  uint8_t point_count_ = 0;
  bool follows_paths_ = false;

  bool stopped_ = false;
  uint32_t identity_ = 0;
  uint16_t transfer_ = 0;
  Phase phase_ = Phase::none;
};

}  // namespace firmware
}  // namespace ajeeb
