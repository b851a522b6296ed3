#include "bridge/robot/virtual_board.hpp"

#include <cmath>
#include <utility>

#include "engine/chess/bitboard.hpp"

namespace ajeeb::robot {

using calibration::Point;
using calibration::Pose;

Point VirtualBoard::offset(const Pose& from, const Pose& to) const {
  // A polar arm is allowed a degree.
  if (calibration().is_polar()) return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
  // A magnet under the board also pushes pieces aside within their squares.
  const double share = calibration().mechanism == calibration::Mechanism::under_board ? 0.45 : 0.15;
  const calibration::Kinematics& kinematics = *workspace_.kinematics();
  return (kinematics.gripper_at(to) - kinematics.gripper_at(from)) *
         (1 / (share * calibration().sizes.square));
}

bool VirtualBoard::is_near(const Pose& one, const Pose& other) const {
  const Point apart = offset(one, other);
  return std::hypot(apart.x, apart.y, apart.z) <= 1;
}

bool VirtualBoard::is_low(const Pose& pose) const {
  using calibration::height_joint;
  if (calibration().is_polar()) return pose[height_joint] < calibration().rest[height_joint] - 1;
  return calibration().mechanism != calibration::Mechanism::under_board &&
         workspace_.kinematics()->gripper_at(pose).z < calibration().sizes.tallest_piece;
}

std::optional<std::string> VirtualBoard::observe(
    const std::optional<calibration::FullPose>& full_pose) {
  if (!full_pose || (!calibration().is_polar() && workspace_.kinematics() == nullptr)) {
    lowered_at_.reset();
    return std::nullopt;
  }
  const auto& [pose, claw] = *full_pose;
  if (!is_low(pose)) {
    lowered_at_.reset();
  } else if (!lowered_at_) {
    lowered_at_ = pose;
  }
  // A polar arm goes straight up and down.
  const bool sweeps =
      lowered_at_ && distance(offset(*lowered_at_, pose), {}) > (calibration().is_polar() ? 0 : 1);
  if (!std::exchange(sweeping_, sweeps) && sweeps)
    return "the claw travelled below carrying height";

  const bool closed =
      std::abs(claw - calibration().claw_closed) < std::abs(claw - calibration().claw_open);
  if (std::exchange(claw_closed_, closed) == closed) {
    const bool leaves = tugged_at_ && place_below(*tugged_at_) != place_below(pose);
    return leaves ? grip(std::exchange(tugged_at_, std::nullopt).value()) : std::nullopt;
  }
  const bool slides = calibration().mechanism == calibration::Mechanism::under_board;
  tugged_at_ = closed && slides ? std::optional(pose) : std::nullopt;
  if (tugged_at_) return std::nullopt;
  return closed ? grip(pose) : release(pose);
}

void VirtualBoard::arrange(const Layout& layout) {
  layout_ = layout;
  held_ = Piece::none;
}

std::optional<Place> VirtualBoard::place_below(const Pose& pose) const {
  const auto is_below = [&](const Pose& place) { return distance(offset(pose, place), {}) <= 1; };
  for (const Square square : chess::all_squares) {
    if (is_below(calibration().squares[square])) return square;
  }
  for (const chess::Color side : chess::colors) {
    for (std::size_t index = 0; index < calibration().slots[side].size(); ++index) {
      if (is_below(calibration().slots[side][index])) return Slot{side, index};
    }
  }
  return std::nullopt;
}

std::optional<Piece> VirtualBoard::swap_with(const Place& place, Piece piece) {
  if (const Square* const square = std::get_if<Square>(&place))
    return std::exchange(layout_[*square], piece);
  const std::optional<Piece> found = storage_.at(std::get<Slot>(place));
  storage_.put(place, piece);
  return found;
}

std::optional<std::string> VirtualBoard::grip(const Pose& pose) {
  const auto place = place_below(pose);
  if (!place) return "the claw gripped air, on no square";
  held_ = swap_with(*place, Piece::none).value_or(Piece::none);
  if (held_ == Piece::none) return "the claw gripped air on " + to_text(*place);
  if (is_near(pose, pose_for(workspace_, held_, *place))) return std::nullopt;
  return "the claw gripped the " + name_of(held_) + " at the wrong height";
}

std::optional<std::string> VirtualBoard::release(const Pose& pose) {
  const Piece piece = std::exchange(held_, Piece::none);
  if (piece == Piece::none) return std::nullopt;
  if (const auto& bin = calibration().bins[color_of(piece)]; bin && is_near(pose, *bin))
    return std::nullopt;
  const auto place = place_below(pose);
  if (!place || !is_near(pose, pose_for(workspace_, piece, *place)))
    return "the claw dropped the " + name_of(piece) + " on no square";
  if (swap_with(*place, piece) == Piece::none) return std::nullopt;
  return "the claw dropped the " + name_of(piece) + " on " + to_text(*place) +
         ", which was occupied";
}

}  // namespace ajeeb::robot
