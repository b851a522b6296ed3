#include "arm.h"

namespace ajeeb {
namespace firmware {

Verdict Arm::set_pins(const Pins& pins, uint16_t switched) {
  bool differs = (switched != 0) != joints_[claw].switched;
  for (uint8_t i = 0; i < joint_count; ++i) {
    differs = differs || pins.of[i] != pins_.of[i];
    if (pins.of[i] == 0 && i > claw) continue;
    if (pins.of[i] < first_free_pin || pins.of[i] >= pin_count_) return Verdict::limit;
    for (uint8_t earlier = 0; earlier < i; ++earlier) {
      if (pins.of[earlier] == pins.of[i]) return Verdict::arguments;
    }
  }
  if (switched > 1) return Verdict::arguments;
  if (busy()) return Verdict::busy;
  if (!differs) return Verdict::ok;
  pins_ = pins;
  pulses_ = {};
  for (JointSetup& joint : joints_) joint = {};
  joints_[claw].switched = switched != 0;
  identity_ = grip_ = transfer_ = point_count_ = 0;
  phase_ = Phase::none;
  follows_paths_ = false;
  return Verdict::ok;
}

Verdict Arm::set_joint(uint16_t joint, const JointSetup& setup) {
  if (joint >= joint_count || pins_.of[joint] == 0 || setup.rising_speed == 0 ||
      setup.falling_speed == 0)
    return Verdict::arguments;
  if (setup.least < shortest_pulse || setup.most > longest_pulse || !setup.allows(setup.rest))
    return Verdict::limit;
  if (busy()) return Verdict::busy;
  const bool switched = joints_[joint].switched;
  joints_[joint] = setup;
  joints_[joint].switched = switched;
  return Verdict::ok;
}

Verdict Arm::set_grip(uint16_t pulse) {
  if (joints_[claw].rest == 0) return Verdict::unset;
  if (!joints_[claw].allows(pulse)) return Verdict::limit;
  if (busy()) return Verdict::busy;
  grip_ = pulse;
  return Verdict::ok;
}

Verdict Arm::wake(uint32_t identity) {
  if (identity == 0) return Verdict::arguments;
  if (!is_set_up()) return Verdict::unset;
  if (stopped_) return Verdict::stopped;
  if (busy()) return Verdict::busy;
  identity_ = identity;
  transfer_ = 0;
  phase_ = Phase::none;
  // If the host plans this arm's paths, only the host knows a safe way to the rest pose.
  if (!follows_paths_) add_parking();
  return Verdict::ok;
}

Verdict Arm::carry(uint16_t number, const Place& from, const Place& to) {
  const Verdict verdict = may_move();
  if (verdict != Verdict::ok) return verdict;
  if (number != static_cast<uint16_t>(transfer_ + 1)) return Verdict::order;
  if (!allows(from) || !allows(to) || !joints_[claw].allows(grip_)) return Verdict::limit;

  follows_paths_ = false;
  transfer_ = number;
  phase_ = Phase::fetching;
  clear_steps();
  add_visit(from, joints_[claw].rest, Phase::fetching);
  add_step(claw, grip_, Phase::holding);
  add_visit(to, 0, Phase::holding);
  add_rest_step(claw, Phase::holding);
  add_rest_step(height, Phase::placed);
  return Verdict::ok;
}

Verdict Arm::park() {
  const Verdict verdict = may_move();
  if (verdict == Verdict::ok) add_parking();
  return verdict;
}

Verdict Arm::visit(const Place& place) {
  const Verdict verdict = may_move();
  if (verdict != Verdict::ok) return verdict;
  if (!allows(place)) return Verdict::limit;
  clear_steps();
  add_visit(place, 0, phase_);
  posing_ = true;
  return Verdict::ok;
}

Verdict Arm::jog(const Place& place, uint16_t claw_pulse) {
  const Verdict verdict = may_move();
  if (verdict != Verdict::ok) return verdict;
  const auto is_short = [this](Joint joint, uint16_t to) {
    return to <= pulses_.of[joint] + longest_jog && pulses_.of[joint] <= to + longest_jog;
  };
  if (!allows(place) || !joints_[claw].allows(claw_pulse) || !is_short(base, place.base) ||
      !is_short(reach, place.reach))
    return Verdict::limit;
  clear_steps();
  add_step({{place.base, place.reach, place.height, claw_pulse}}, phase_);
  posing_ = true;
  return Verdict::ok;
}

Verdict Arm::set_point(uint16_t index, const Pulses& point) {
  const Verdict verdict = may_move();
  if (verdict != Verdict::ok) return verdict;
  if (index >= most_points) return Verdict::limit;
  if (index != 0 && index != point_count_) return Verdict::order;
  for (uint8_t i = 0; i < joint_count; ++i) {
    if (i == claw) continue;
    if (index == 0 && point.of[i] != pulses_.of[i]) return Verdict::order;
    // Teaching may have left the joint beyond the limits that a game uses.
    const uint16_t least = pulses_.of[i] < joints_[i].least ? pulses_.of[i] : joints_[i].least;
    const uint16_t most = pulses_.of[i] > joints_[i].most ? pulses_.of[i] : joints_[i].most;
    if (point.of[i] < least || point.of[i] > most) return Verdict::limit;
  }
  if (index == 0) clear_steps();
  if (index != 0) steps_[index - 1] = {point, phase_};
  ++point_count_;
  return Verdict::ok;
}

Verdict Arm::route(uint16_t number, uint16_t count, uint16_t grip_at, uint16_t release_at) {
  const Verdict verdict = may_follow(count);
  if (verdict != Verdict::ok) return verdict;
  if (number != static_cast<uint16_t>(transfer_ + 1)) return Verdict::order;
  if (grip_at >= release_at || release_at + 1 >= count) return Verdict::arguments;
  if (!joints_[claw].allows(grip_)) return Verdict::limit;

  transfer_ = number;
  phase_ = Phase::fetching;
  follows_paths_ = true;
  step_count_ = static_cast<uint8_t>(point_count_ - 1);
  point_count_ = 0;
  for (uint8_t i = 0; i < step_count_; ++i)
    steps_[i].phase = i < grip_at      ? Phase::fetching
                      : i < release_at ? Phase::holding
                                       : Phase::placed;
  insert_claw_step(static_cast<uint8_t>(release_at), joints_[claw].rest, Phase::holding);
  insert_claw_step(static_cast<uint8_t>(grip_at), grip_, Phase::holding);
  insert_claw_step(0, joints_[claw].rest, Phase::fetching);
  return Verdict::ok;
}

Verdict Arm::move(uint16_t count, uint16_t claw_pulse) {
  const Verdict verdict = may_follow(count);
  if (verdict != Verdict::ok) return verdict;
  if (!joints_[claw].allows(claw_pulse)) return Verdict::limit;
  follows_paths_ = posing_ = true;
  step_count_ = static_cast<uint8_t>(point_count_ - 1);
  point_count_ = 0;
  add_step(claw, claw_pulse, phase_);
  return Verdict::ok;
}

void Arm::stop() {
  stopped_ = true;
  if (posing_) clear_steps();
}

void Arm::resume() {
  // Ease in again, rather than start at full speed.
  if (stopped_ && !trajectory_.finished())
    trajectory_.begin(pulses_, steps_[next_step_ - 1].target, joints_);
  stopped_ = false;
}

Verdict Arm::cancel() {
  if (!stopped_) return Verdict::order;
  if (phase_ != Phase::fetching && phase_ != Phase::holding) return Verdict::ok;
  phase_ = Phase::cancelled;
  clear_steps();
  add_rest_step(claw, phase_);
  if (!follows_paths_) add_rest_step(height, phase_);
  return Verdict::ok;
}

void Arm::advance_frame() {
  if (stopped_) return;
  while (trajectory_.finished() && next_step_ < step_count_) {
    const Step& step = steps_[next_step_++];
    phase_ = step.phase;
    trajectory_.begin(pulses_, step.target, joints_);
  }
  if (!trajectory_.finished()) pulses_ = trajectory_.advance_frame();
}

Status Arm::status() const { return {state(), identity_, transfer_, phase_}; }

State Arm::state() const {
  if (stopped_) return State::stopped;
  if (busy()) return State::moving;
  if (identity_ == 0) return State::off;
  for (uint8_t i = 0; i < joint_count; ++i) {
    if (pulses_.of[i] != joints_[i].rest) return State::idle;
  }
  return State::parked;
}

bool Arm::is_set_up() const {
  for (uint8_t i = 0; i < joint_count; ++i) {
    if (pins_.of[i] != 0 && joints_[i].rest == 0) return false;
  }
  return grip_ != 0;
}

bool Arm::allows(const Place& place) const {
  return joints_[base].allows(place.base) && joints_[reach].allows(place.reach) &&
         joints_[height].allows(place.height);
}

Verdict Arm::may_move() const {
  if (stopped_) return Verdict::stopped;
  if (identity_ == 0) return Verdict::off;
  return busy() ? Verdict::busy : Verdict::ok;
}

Verdict Arm::may_follow(uint16_t count) const {
  const Verdict verdict = may_move();
  if (verdict != Verdict::ok) return verdict;
  return count != 0 && count == point_count_ ? Verdict::ok : Verdict::order;
}

void Arm::clear_steps() {
  point_count_ = 0;
  step_count_ = 0;
  next_step_ = 0;
  trajectory_ = Trajectory();
  posing_ = false;
}

void Arm::add_step(const Pulses& target, Phase phase) { steps_[step_count_++] = {target, phase}; }

void Arm::add_step(Joint joint, uint16_t pulse, Phase phase) {
  Pulses target = {};
  target.of[joint] = pulse;
  add_step(target, phase);
}

// Base and reach move only at carrying height, or the claw would sweep the board.
void Arm::add_visit(const Place& place, uint16_t claw_on_the_way, Phase phase) {
  add_rest_step(height, phase);
  add_step({{place.base, place.reach, 0, claw_on_the_way}}, phase);
  add_step(height, place.height, phase);
}

// This is also the safe order for the first pulses, when the servos' positions are unknown.
void Arm::add_parking() {
  clear_steps();
  Pulses outer = {};
  for (uint8_t i = height; i < joint_count; ++i) outer.of[i] = i == claw ? 0 : joints_[i].rest;
  add_step(outer, phase_);
  add_step({{joints_[base].rest, joints_[reach].rest, 0, 0}}, phase_);
  add_rest_step(claw, phase_);
}

void Arm::insert_claw_step(uint8_t index, uint16_t pulse, Phase phase) {
  for (uint8_t i = step_count_++; i > index; --i) steps_[i] = steps_[i - 1];
  steps_[index] = {{}, phase};
  steps_[index].target.of[claw] = pulse;
}

}  // namespace firmware
}  // namespace ajeeb
