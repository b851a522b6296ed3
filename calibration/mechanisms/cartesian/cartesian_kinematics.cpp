// A gantry's axes are taken to be straight, and the board to be flat. It may lie at any angle.

#include "calibration/fit/least_squares.hpp"
#include "calibration/kinematics.hpp"

namespace ajeeb::calibration {
namespace {

class GantryKinematics final : public Kinematics {
 public:
  GantryKinematics(const Calibration& calibration, chess::Bitboard known)
      : has_lift_(calibration.mechanism == Mechanism::gantry) {
    for (Joint axis = 0; axis < calibration.joint_count(); ++axis) {
      std::vector<Numbers> rows;
      Numbers values;
      for (const chess::Square square : known) {
        const Point middle = middle_of(square, calibration.sizes);
        rows.push_back({1, middle.x, middle.y});
        values.push_back(calibration.squares[square][axis]);
      }
      const Numbers weights = solve_linear(rows, values);
      at_a1_[axis] = weights[0];
      along_rank_[axis] = weights[1];
      along_file_[axis] = weights[2];
    }
  }

  [[nodiscard]] std::optional<Pose> pose_at(Point point) const override {
    return moved(at_a1_, point);
  }

  [[nodiscard]] std::optional<Pose> moved(const Pose& pose, Point by) const override {
    Pose after = pose;
    for (Joint axis = 0; axis < 3; ++axis)
      after[axis] += along_rank_[axis] * by.x + along_file_[axis] * by.y;
    if (has_lift_) after[2] += by.z;
    return after;
  }

  [[nodiscard]] std::vector<Point> skeleton(const Pose& pose) const override {
    const double x = pose[0] - at_a1_[0];
    const double y = pose[1] - at_a1_[1];
    const double area = along_rank_[0] * along_file_[1] - along_rank_[1] * along_file_[0];
    if (area == 0) return {Point()};
    Point point{(x * along_file_[1] - y * along_file_[0]) / area,
                (y * along_rank_[0] - x * along_rank_[1]) / area};
    point.z = pose[2] - pose_at(point).value()[2];
    return {point};
  }

 private:
  bool has_lift_;
  Pose at_a1_;
  // For each millimetre on the board.
  Pose along_rank_;
  Pose along_file_;
};

}  // namespace

std::unique_ptr<Kinematics> fit_gantry(const Calibration& calibration, chess::Bitboard known) {
  return std::make_unique<GantryKinematics>(calibration, known);
}

}  // namespace ajeeb::calibration
