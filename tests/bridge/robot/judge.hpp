#pragma once

#include "tests/bridge/robot/true_robot.hpp"

namespace ajeeb::test {

/// Follows the pieces under a true robot in millimetres, and notes each that is touched but not
/// carried. A piece is a cone as wide as its base, a third as wide at its top.
class Judge {
 public:
  /// The pieces stand as a game begins, each in the middle of its square.
  explicit Judge(TrueRobot robot);

  /// A person stands a piece under the gripper, as that is at those joints.
  void add(char letter, const std::vector<double>& joints);
  void observe(const std::vector<double>& joints, bool grips);

  /// As in a FEN, of the pieces that are well within a square.
  [[nodiscard]] std::string placement() const;
  /// What the robot has done that it must not; empty if nothing.
  [[nodiscard]] const std::string& faults() const { return faults_; }
  [[nodiscard]] bool holds_a_piece() const { return held_.has_value(); }
  /// The least that there has been between what moved and a piece that stood.
  [[nodiscard]] double least_gap() const { return least_gap_; }

 private:
  struct Man {
    char letter;
    Vector3 at;  ///< The middle of its base.
  };

  [[nodiscard]] double height_of(char letter) const;
  void note(const std::string& fault);
  void grip();
  void release();
  void carry();
  void check_contact();

  TrueRobot robot_;
  std::vector<Man> standing_;
  std::optional<Man> held_;
  double held_at_ = 0;  ///< How far above its base.
  Vector3 gripper_{};
  bool grips_ = false;
  double least_gap_ = 1000;
  std::string faults_;
};

}  // namespace ajeeb::test
