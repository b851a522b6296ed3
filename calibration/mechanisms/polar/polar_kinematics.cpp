#include "calibration/mechanisms/polar/polar_kinematics.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include "calibration/fit/least_squares.hpp"
#include "calibration/mechanisms/polar/polar_model.hpp"

namespace ajeeb::calibration {
namespace {

/// A parabola fitted to some points by least squares. Beyond them it continues as a straight line.
class Curve {
 public:
  void add(double x, double y) {
    rows_.push_back({1, x, x * x});
    values_.push_back(y);
    least_ = rows_.size() == 1 ? x : std::min(least_, x);
    most_ = rows_.size() == 1 ? x : std::max(most_, x);
  }
  void fit() { weights_ = solve_linear(rows_, values_); }

  double operator()(double x) const {
    const double within = std::clamp(x, least_, most_);
    return weights_[0] + weights_[1] * x + weights_[2] * within * (2 * x - within);
  }

 private:
  std::vector<Numbers> rows_;
  Numbers values_;
  Numbers weights_;
  double least_ = 0;
  double most_ = 0;
};

class PolarKinematics final : public Kinematics {
 public:
  PolarKinematics(const Calibration& calibration, chess::Bitboard known)
      : carrying_height_(calibration.rest[height_joint]), lift_(calibration.sizes.lift()) {
    const double square_width = calibration.sizes.square;
    const auto [file, rank] = find_foot(calibration.squares, known);
    foot_ = {file * square_width, rank * square_width, lift_};
    ahead_ = std::polar(1.0, std::atan2(3.5 - rank, 3.5 - file));
    for (const chess::Square square : known) {
      const Pose& pose = calibration.squares[square];
      const std::complex<double> at = from_foot(middle_of(square, calibration.sizes));
      base_.add(std::arg(at), pose[base_joint]);
      reach_.add(std::abs(at), pose[reach_joint]);
      grip_.add(std::abs(at), pose[height_joint]);
      bearing_.add(pose[base_joint], std::arg(at));
      distance_.add(pose[reach_joint], std::abs(at));
    }
    for (Curve* const curve : {&base_, &reach_, &grip_, &bearing_, &distance_}) curve->fit();
  }

  [[nodiscard]] std::optional<Pose> pose_at(Point point) const override {
    const std::complex<double> at = from_foot(point);
    return Pose{base_(std::arg(at)), reach_(std::abs(at)),
                std::lerp(grip_(std::abs(at)), carrying_height_, point.z / lift_)};
  }

  [[nodiscard]] std::optional<Pose> moved(const Pose& pose, Point by) const override {
    const Pose before = pose_at(gripper_at(pose)).value();
    Pose after = pose_at(gripper_at(pose) + by).value();
    for (const Joint joint : polar_joints) after[joint] += pose[joint] - before[joint];
    return after;
  }

  [[nodiscard]] std::vector<Point> skeleton(const Pose& pose) const override {
    const double out = distance_(pose[reach_joint]);
    const std::complex<double> at = out * ahead_ * std::polar(1.0, bearing_(pose[base_joint]));
    const double share =
        (pose[height_joint] - grip_(out)) / std::max(carrying_height_ - grip_(out), 1.);
    return {foot_, {foot_.x + at.real(), foot_.y + at.imag(), share * lift_}};
  }

 private:
  [[nodiscard]] std::complex<double> from_foot(Point point) const {
    return std::complex(point.x - foot_.x, point.y - foot_.y) / ahead_;
  }

  Degrees carrying_height_;
  double lift_;
  Point foot_;
  std::complex<double> ahead_;
  // The first three give a point's angles, and the last two give a pose's point.
  Curve base_;
  Curve reach_;
  Curve grip_;
  Curve bearing_;
  Curve distance_;
};

}  // namespace

std::unique_ptr<Kinematics> fit_polar(const Calibration& calibration, chess::Bitboard known) {
  return std::make_unique<PolarKinematics>(calibration, known);
}

}  // namespace ajeeb::calibration
