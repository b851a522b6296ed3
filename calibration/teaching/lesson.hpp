#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "calibration/check/check.hpp"
#include "calibration/teaching/teaching_steps.hpp"
#include "calibration/workspace.hpp"

namespace ajeeb::calibration {

/// Guides a person through teaching a robot. It knows which step comes next, where the robot should
/// be for it, and what has been taught. It moves nothing itself. It takes up a draft at the first
/// step that is untaught or fails the check.
class Lesson {
 public:
  /// Throws InputError if the robot cannot work with the draft's sizes.
  explicit Lesson(Draft draft);

  [[nodiscard]] const Draft& draft() const { return draft_; }
  /// What the check finds in the draft now.
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  /// The present step. Nothing once every step is taught or skipped.
  [[nodiscard]] const std::optional<TeachStep>& teach_step() const { return teach_step_; }
  /// Where the robot should be now.
  [[nodiscard]] const FullPose& full_pose() const { return full_pose_; }
  /// The workspace that the robot moves by in the present step. It has no kinematics until those
  /// can be trusted.
  [[nodiscard]] Workspace workspace() const;
  /// The same from the accepted steps alone, for parking the robot when the person leaves.
  [[nodiscard]] const Workspace& accepted_workspace() const { return workspace_; }
  /// What the person should do now.
  [[nodiscard]] std::string instruction() const;
  /// Whether this step only checks a fitted square, and the fit is good enough to skip that.
  [[nodiscard]] bool may_trust_fit() const;
  /// Whether no step is left, and the robot can play a whole game with the draft.
  [[nodiscard]] bool is_finished() const;

  /// Records the ranges that the controller reports for linear axes. If they have changed, the
  /// lesson begins again at the first step that is untaught or out of range.
  void set_axis_limits(const JointLimits& limits);

  // The person's commands. One that cannot be obeyed throws InputError, and changes nothing.

  void jog(Joint joint, double by);
  /// Moves the gripper along the board's axes, which needs kinematics.
  void jog(Point by);
  void jog_claw(Degrees by);
  /// Closes the claw if it is open, and otherwise opens it, to try the grip.
  void toggle_claw();
  /// Goes up to the carrying height, or to the rest pose if the way up is unknown.
  void retreat();
  /// Records the present pose and goes to the next step. Returns a warning if the pose looks wrong.
  std::string accept();
  /// Skipping a bin, slots or the spare queens means that there are none, and removes them.
  void skip();
  /// Skips every unverified square.
  void trust_fit();
  /// Returns to the step that was last accepted or skipped.
  void go_back();
  /// Goes to a step by its name, such as "e4", "rest" or "white slot 3".
  void go_to(std::string_view name);

 private:
  [[nodiscard]] bool can_complete() const;
  /// Fits and checks the draft again, after it has changed.
  void review();
  [[nodiscard]] bool is_verifying() const;
  /// Where the robot can safely go by itself for that step, if anywhere.
  [[nodiscard]] std::optional<Pose> guess(const TeachStep& teach_step) const;
  void turn_to(const std::optional<TeachStep>& teach_step);
  void steer_to(const Pose& pose);
  void require_gripping_pose() const;
  void require_steered() const;
  /// Removes that slot and those after it.
  void remove_slots_from(Slot first);
  void learn(Part part);
  void learn(chess::Square square);
  void learn(Slot slot);

  Draft draft_;
  std::vector<Problem> problems_;
  Workspace workspace_;
  /// A taught square fails the check, so the gripper is not lowered to any fitted square.
  bool fit_in_doubt_ = false;
  TeachingSteps steps_;
  std::optional<TeachStep> teach_step_;
  FullPose full_pose_;
  bool needs_steering_ = false;  ///< The pose is left over from another step, or from a stop.
};

}  // namespace ajeeb::calibration
