#include "bridge/arm/virtual_board.hpp"

#include <cmath>
#include <utility>

#include "engine/chess/bitboard.hpp"

namespace ajeeb::arm {
namespace {

using calibration::Degrees;
using calibration::Pose;

constexpr Degrees tolerance = 1;

bool is_near(const Pose& a, const Pose& b) {
  return std::hypot(a.base - b.base, a.reach - b.reach, a.height - b.height) <= tolerance;
}

}  // namespace

std::optional<std::string> VirtualBoard::observe(const firmware::Pulses& pulses) {
  const firmware::Pulses before = std::exchange(previous_, pulses);
  if (before.of[firmware::claw] == 0) return std::nullopt;  // It is still being woken.

  const Pose pose{calibration_.base.angle_for(pulses.of[firmware::base]),
                  calibration_.reach.angle_for(pulses.of[firmware::reach]),
                  calibration_.height.angle_for(pulses.of[firmware::height])};
  const bool travelling = pulses.of[firmware::base] != before.of[firmware::base] ||
                          pulses.of[firmware::reach] != before.of[firmware::reach];
  const bool low = pose.height < calibration_.rest.height - tolerance;
  if (!std::exchange(sweeping_, low && (travelling || sweeping_)) && sweeping_)
    return "the claw travelled below carrying height";

  const Degrees claw = calibration_.claw.angle_for(pulses.of[firmware::claw]);
  const bool closed =
      std::abs(claw - calibration_.claw_closed) < std::abs(claw - calibration_.claw_open);
  if (std::exchange(claw_closed_, closed) == closed) return std::nullopt;
  return closed ? grip(pose) : release(pose);
}

void VirtualBoard::arrange(const Layout& layout) {
  layout_ = layout;
  held_ = Piece::none;
}

std::optional<Square> VirtualBoard::square_at(const Pose& pose) const {
  for (const Square square : chess::all_squares) {
    if (is_near(pose, calibration_.squares[square])) return square;
  }
  return std::nullopt;
}

std::optional<std::string> VirtualBoard::grip(const Pose& pose) {
  const auto square = square_at(pose);
  if (!square) return "the claw gripped air, on no square";
  held_ = std::exchange(layout_[*square], Piece::none);
  if (held_ == Piece::none) return "the claw gripped air on " + name_of(*square);
  return std::nullopt;
}

std::optional<std::string> VirtualBoard::release(const Pose& pose) {
  const Piece piece = std::exchange(held_, Piece::none);
  if (piece == Piece::none || is_near(pose, calibration_.bins[color_of(piece)]))
    return std::nullopt;
  const auto square = square_at(pose);
  if (!square) return "the claw dropped the " + name_of(piece) + " on no square";
  if (std::exchange(layout_[*square], piece) == Piece::none) return std::nullopt;
  return "the claw dropped the " + name_of(piece) + " on " + name_of(*square) +
         ", which was occupied";
}

}  // namespace ajeeb::arm
