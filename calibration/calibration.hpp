#pragma once

#include <cstdint>
#include <vector>

#include "engine/chess/bitboard.hpp"

namespace ajeeb::calibration {

using Degrees = double;

/// The three joints' angles that put the claw at one place.
struct Pose {
  Degrees base = 0;
  Degrees reach = 0;
  Degrees height = 0;

  bool operator==(const Pose&) const = default;
};
using Table = chess::BySquare<Pose>;

/// A pose, and how wide the claw stands.
struct FullPose {
  Pose pose;
  Degrees claw = 0;

  bool operator==(const FullPose&) const = default;
};

struct Servo {
  Degrees range = 270;
  /// In microseconds. They fall for a servo that is mounted the other way round.
  double pulse_at_zero = 500;
  double pulse_at_range = 2500;
  double rising_speed = 0;  ///< In degrees a second, while the angle grows.
  double falling_speed = 0;

  [[nodiscard]] bool allows(Degrees angle) const { return angle >= 0 && angle <= range; }
  [[nodiscard]] double microseconds_per_degree() const {
    return (pulse_at_range - pulse_at_zero) / range;
  }
  [[nodiscard]] double pulse_for(Degrees angle) const {
    return pulse_at_zero + angle * microseconds_per_degree();
  }
  [[nodiscard]] Degrees angle_for(double pulse) const {
    return (pulse - pulse_at_zero) / microseconds_per_degree();
  }
  bool operator==(const Servo&) const = default;
};

/// A place beside the board for one man of that side.
struct Slot {
  chess::Color side;
  std::size_t index;  ///< From 0; people count from 1.

  bool operator==(const Slot&) const = default;
};
inline constexpr std::size_t most_slots_a_side = 32;

/// "white slot 3"
[[nodiscard]] std::string name_of(Slot slot);
[[nodiscard]] std::optional<Slot> parse_slot(std::string_view name);
/// "a1, b1, c4"
[[nodiscard]] std::string names_of(chess::Bitboard squares);

/// One arm at one board. What a file leaves out is the reference arm's, as given here.
struct Calibration {
  Servo base{.rising_speed = 100, .falling_speed = 100};
  Servo reach{.rising_speed = 67, .falling_speed = 67};
  Servo height{.rising_speed = 14, .falling_speed = 10};
  Servo claw{.pulse_at_range = 2000, .rising_speed = 76, .falling_speed = 25};

  Pose rest{212, 125, 35};  ///< Its height is also the carrying height.
  Degrees claw_open = 12;
  Degrees claw_closed = 50;

  Table squares{};             ///< Where the claw grips.
  chess::Bitboard unverified;  ///< Fitted, and nobody has looked at the claw there.
  /// Added to the height of a square or a slot.
  chess::EnumArray<chess::PieceType, Degrees, 8> grip_heights{};

  chess::ByColor<Pose> bins{Pose{260, 150, 15}, Pose{150, 150, 15}};  ///< Men do not come back.
  chess::ByColor<std::vector<Pose>> slots{};
  bool spare_queens = false;  ///< A game begins with one in each side's first slot.

  [[nodiscard]] Pose gripping(chess::Piece piece, Pose place) const {
    place.height += grip_heights[type_of(piece)];
    return place;
  }
  bool operator==(const Calibration&) const = default;
};

struct PoseJoint {
  const char* name;
  Degrees Pose::*angle;
  Servo Calibration::*servo;
};
inline constexpr std::array<PoseJoint, 3> pose_joints = {
    {{"base", &Pose::base, &Calibration::base},
     {"reach", &Pose::reach, &Calibration::reach},
     {"height", &Pose::height, &Calibration::height}}};

inline constexpr std::array<std::pair<std::string_view, Servo Calibration::*>, 4> named_servos = {
    {{"base", &Calibration::base},
     {"reach", &Calibration::reach},
     {"height", &Calibration::height},
     {"claw", &Calibration::claw}}};

/// Each kind of piece that has a grip height, under its name in a file.
inline constexpr std::array<std::pair<std::string_view, chess::PieceType>, 8> gripped_types = {
    {{"pawn", chess::PieceType::pawn},
     {"knight", chess::PieceType::knight},
     {"bishop", chess::PieceType::bishop},
     {"rook", chess::PieceType::rook},
     {"queen", chess::PieceType::queen},
     {"king", chess::PieceType::king},
     {"checkers_man", chess::checkers_man},
     {"checkers_king", chess::checkers_king}}};

/// "its base angle 280 is outside 0 to 270"; empty if every servo can take its angle.
[[nodiscard]] std::string range_fault(const Calibration& calibration, const Pose& pose);

}  // namespace ajeeb::calibration
