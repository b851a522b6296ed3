#pragma once

#include "calibration/check/check.hpp"
#include "calibration/workspace.hpp"

namespace ajeeb::calibration {

/// The course of guided teaching: what comes next, where the robot should stand for it, and what
/// has been learnt. It takes up a draft at the first thing that is not taught, or fails the check.
class Lesson {
 public:
  /// Throws InputError if the robot cannot reach such a board.
  explicit Lesson(Draft draft);

  [[nodiscard]] const Draft& draft() const { return draft_; }
  /// What the check finds in the draft as it is.
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  /// Nothing once all is taught or passed over.
  [[nodiscard]] const std::optional<TeachStep>& teach_step() const { return teach_step_; }
  [[nodiscard]] const FullPose& full_pose() const { return full_pose_; }
  /// What the robot moves by. It has no kinematics until those can be trusted, and while a polar
  /// arm's rest pose is taught, that travels at the height that it is at.
  [[nodiscard]] Workspace workspace() const;
  /// What the person should do now.
  [[nodiscard]] std::string instruction() const;
  /// Whether this step is only to look at a fitted square, and the fit is good enough to skip that.
  [[nodiscard]] bool may_trust_fit() const;
  /// Whether no step is left, and the robot can play a whole game with the draft.
  [[nodiscard]] bool is_finished() const;

  /// Takes the ranges that a gantry's axes are found to have. If those are new, the lesson begins
  /// again at the first thing that is untaught or out of range.
  void set_axis_limits(const JointLimits& limits);

  // Those that throw InputError then change nothing.
  void jog(Joint joint, double by);
  /// Moves the gripper over the board, which needs kinematics.
  void jog(Point by);
  void jog_claw(Degrees by);
  /// Closes an open claw and opens any other, to try the grip.
  void toggle_claw();
  /// To the carrying height; or to the rest pose, if the way up is unknown.
  void retreat();
  /// Learns the present pose and goes to the next step. Returns a warning if the pose looks wrong.
  std::string accept();
  /// Passing over a bin, slots or the spare queens says that there are none, and removes them.
  void pass_over();
  /// Passes over every square that is only fitted.
  void trust_fit();
  /// To what was last accepted or passed over.
  void go_back();
  /// "e4", "rest" or "white slot 3".
  void go_to(std::string_view name);

 private:
  [[nodiscard]] bool can_complete() const;
  void review();
  [[nodiscard]] bool is_verifying() const;
  [[nodiscard]] bool is_suspect(const TeachStep& teach_step) const;
  [[nodiscard]] bool is_due(const TeachStep& teach_step) const;
  [[nodiscard]] std::optional<TeachStep> next_teach_step() const;
  [[nodiscard]] TeachStep resolve(Part part) const;
  [[nodiscard]] std::optional<Pose> guess(const TeachStep& teach_step) const;
  void turn_to(const std::optional<TeachStep>& teach_step);
  void steer_to(const Pose& pose);
  void require_below_carrying_height() const;
  void require_steered() const;
  /// Removes that slot and those after it.
  void remove_slots_from(Slot first);
  void learn(Part part);
  void learn(chess::Square square);
  void learn(Slot slot);

  Draft draft_;
  std::vector<Problem> problems_;
  Workspace workspace_;
  /// Found wrong as the lesson began, so they are taught again.
  std::vector<TeachStep> suspects_;
  bool fit_in_doubt_ = false;  ///< It rests on a wrong square, so the gripper is not lowered by it.
  std::optional<TeachStep> teach_step_;
  FullPose full_pose_;
  bool needs_steering_ = false;  ///< The pose is left over from another step, or from a stop.
  std::vector<TeachStep> passed_over_;
  std::vector<TeachStep> earlier_;
};

}  // namespace ajeeb::calibration
