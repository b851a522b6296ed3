#include "bridge/robot/servo/virtual_board.hpp"

#include <cmath>
#include <utility>

#include "bridge/robot/servo/commands.hpp"
#include "engine/chess/bitboard.hpp"

namespace ajeeb::robot {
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

std::optional<Place> VirtualBoard::place_below(const Pose& pose) const {
  const auto is_below = [&](const Pose& place) {
    return is_near(pose, {place.base, place.reach, pose.height});
  };
  for (const Square square : chess::all_squares) {
    if (is_below(calibration_.squares[square])) return square;
  }
  for (const chess::Color side : chess::colors) {
    for (std::size_t index = 0; index < calibration_.slots[side].size(); ++index) {
      if (is_below(calibration_.slots[side][index])) return Slot{side, index};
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
  if (is_near(pose, pose_for(calibration_, held_, *place))) return std::nullopt;
  return "the claw gripped the " + name_of(held_) + " at the wrong height";
}

std::optional<std::string> VirtualBoard::release(const Pose& pose) {
  const Piece piece = std::exchange(held_, Piece::none);
  if (piece == Piece::none || is_near(pose, calibration_.bins[color_of(piece)]))
    return std::nullopt;
  const auto place = place_below(pose);
  if (!place || !is_near(pose, pose_for(calibration_, piece, *place)))
    return "the claw dropped the " + name_of(piece) + " on no square";
  if (swap_with(*place, piece) == Piece::none) return std::nullopt;
  return "the claw dropped the " + name_of(piece) + " on " + to_text(*place) +
         ", which was occupied";
}

}  // namespace ajeeb::robot
