#pragma once

#include <variant>

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

/// One thing to teach.
using TeachStep = std::variant<Part, chess::Square, Slot>;

/// The course of guided teaching: what comes next, where the arm should stand for it, and what has
/// been learnt. It takes up a draft at the first thing that is not taught.
class Lesson {
 public:
  explicit Lesson(Draft draft);

  [[nodiscard]] const Draft& draft() const { return draft_; }
  /// Nothing once all is taught or passed over.
  [[nodiscard]] const std::optional<TeachStep>& teach_step() const { return teach_step_; }
  [[nodiscard]] const FullPose& full_pose() const { return full_pose_; }
  /// The draft's values; but while the rest pose is taught, the arm travels at the height it is at.
  [[nodiscard]] Calibration values_in_force() const;
  /// What the person should do now.
  [[nodiscard]] std::string instruction() const;

  // Those that throw InputError then change nothing.
  void jog(const PoseJoint& joint, Degrees by);
  void jog_claw(Degrees by);
  /// Closes an open claw and opens any other, to try the grip.
  void toggle_claw();
  /// To the carrying height.
  void lift() { full_pose_.pose.height = draft_.values.rest.height; }
  /// Learns the present pose and goes to the next step. Returns a warning if the pose looks wrong.
  std::string accept();
  void pass_over();
  /// To what was last accepted or passed over.
  void go_back();
  /// "e4", "rest" or "white slot 3".
  void go_to(std::string_view name);

 private:
  [[nodiscard]] bool can_complete() const;
  [[nodiscard]] std::optional<TeachStep> next_teach_step() const;
  [[nodiscard]] TeachStep resolve(Part part) const;
  [[nodiscard]] std::optional<Pose> guess(const TeachStep& teach_step) const;
  void turn_to(const std::optional<TeachStep>& teach_step);
  void require_below_carrying_height() const;
  std::string learn(Part part);
  std::string learn(chess::Square square);
  std::string learn(Slot slot);

  Draft draft_;
  chess::Bitboard suspect_;    ///< Taught, but found wrong, so they are taught again.
  bool fit_in_doubt_ = false;  ///< It rests on such a square, so the claw is not lowered by it.
  std::optional<TeachStep> teach_step_;
  FullPose full_pose_;
  std::vector<TeachStep> passed_over_;
  std::vector<TeachStep> earlier_;
};

}  // namespace ajeeb::calibration
