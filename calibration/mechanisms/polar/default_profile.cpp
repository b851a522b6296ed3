#include "calibration/mechanisms/polar/default_profile.hpp"

#include <cmath>
#include <numbers>

#include "engine/chess/bitboard.hpp"

namespace ajeeb::calibration {
namespace {

// Lengths are in millimetres. The arm's foot is on the board's centre line. Its boom, of two equal
// links, swivels (base), unfolds at the elbow (reach), and dips from the level (height).
constexpr double board_side = 305;
constexpr double foot_to_board = 150;
constexpr double link_length = 250;
constexpr double pivot_above_grip = 80;
constexpr double board_to_bin = 60;
constexpr double board_to_slots = 125;
constexpr double foot_to_slots = 50;

// The servos' angles in three known positions, which depend on how their horns are mounted.
constexpr Degrees base_straight_ahead = 135;
constexpr Degrees reach_folded = 45;
constexpr Degrees height_level = 35;

Degrees to_degrees(double radians) { return radians * 180 / std::numbers::pi; }

/// `across` runs from the centre line towards the h-file, and `ahead` from the foot towards White.
Pose pose_at(double across, double ahead) {
  const double distance = std::hypot(across, ahead);
  const double boom = std::hypot(distance, pivot_above_grip);
  return {base_straight_ahead + to_degrees(std::atan2(across, ahead)),
          reach_folded + 2 * to_degrees(std::asin(boom / (2 * link_length))),
          height_level - to_degrees(std::atan2(pivot_above_grip, distance))};
}

}  // namespace

Calibration default_profile() {
  constexpr double square_side = board_side / 8;
  Calibration profile;
  for (const chess::Square square : chess::all_squares) {
    profile.squares[square] = pose_at((file_of(square) - 3.5) * square_side,
                                      foot_to_board + (7.5 - rank_of(square)) * square_side);
  }
  constexpr double beside = board_side / 2 + board_to_bin;
  constexpr double halfway = foot_to_board + board_side / 2;
  profile.bins = {pose_at(beside, halfway), pose_at(-beside, halfway)};
  for (int column = 0; column < 2; ++column) {
    for (int row = 0; row < 8; ++row) {
      const double across = board_side / 2 + board_to_slots + column * square_side;
      const double ahead = foot_to_slots + row * square_side;
      profile.slots[chess::Color::white].push_back(pose_at(across, ahead));
      profile.slots[chess::Color::black].push_back(pose_at(-across, ahead));
    }
  }
  profile.spare_queens = true;
  profile.rest = pose_at(0, foot_to_board / 2);
  profile.rest[height_joint] = height_level;
  return profile;
}

}  // namespace ajeeb::calibration
