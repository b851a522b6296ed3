#pragma once

#include "bridge/robot/plan.hpp"

namespace ajeeb::robot {

/// The pieces under a simulated robot. It is shown the poses and nothing else, so it moves a piece
/// only if the robot really would.
class VirtualBoard {
 public:
  VirtualBoard(calibration::Workspace workspace, const Layout& layout)
      : workspace_(std::move(workspace)),
        layout_(layout),
        storage_(Storage::fresh(calibration())) {}

  /// Takes one frame, which has no pose while the motors have no power. Returns what a real robot
  /// would have done wrong in it, if anything.
  std::optional<std::string> observe(const std::optional<calibration::FullPose>& full_pose);
  /// The gripper has lost its power. Its piece counts as held until a person has picked it up.
  void let_fall() {
    claw_closed_ = false;
    tugged_at_.reset();
  }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// What is in the claw.
  [[nodiscard]] Piece held() const { return held_; }
  [[nodiscard]] const Storage& storage() const { return storage_; }
  [[nodiscard]] const calibration::Calibration& calibration() const {
    return workspace_.calibration();
  }

  // What a person does to the pieces.
  void put(Square square, Piece piece) { layout_[square] = piece; }
  /// Sets up the whole board, and empties the claw.
  void arrange(const Layout& layout);
  void stock(const Storage& storage) { storage_ = storage; }

 private:
  /// Where the gripper is, in the units of `tolerance_`.
  [[nodiscard]] calibration::Point locate(const calibration::Pose& pose) const;
  [[nodiscard]] bool is_near(const calibration::Pose& one, const calibration::Pose& other) const;
  /// The square or slot that the claw is over.
  [[nodiscard]] std::optional<Place> place_below(const calibration::Pose& pose) const;
  /// Nothing for a slot in doubt.
  std::optional<Piece> swap_with(const Place& place, Piece piece);
  std::optional<std::string> grip(const calibration::Pose& pose);
  std::optional<std::string> release(const calibration::Pose& pose);

  calibration::Workspace workspace_;
  calibration::GripTolerance tolerance_ = workspace_.mechanism().grip_tolerance(calibration());
  Layout layout_;
  Storage storage_;
  std::optional<calibration::Pose> lowered_at_;
  /// Of a piece that a magnet under the board holds, and has yet to take off its square.
  std::optional<calibration::Pose> tugged_at_;
  bool claw_closed_ = false;
  bool sweeping_ = false;
  Piece held_ = Piece::none;
};

}  // namespace ajeeb::robot
