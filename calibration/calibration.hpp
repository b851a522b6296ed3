#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "calibration/sizes.hpp"
#include "engine/chess/bitboard.hpp"

namespace ajeeb::calibration {

using Degrees = double;

/// Counts the joints, or a gantry's axes, from the foot outwards.
using Joint = std::size_t;
inline constexpr Joint most_joints = 6;
// Those of a polar arm.
inline constexpr Joint base_joint = 0;
inline constexpr Joint reach_joint = 1;
inline constexpr Joint height_joint = 2;
inline constexpr std::array<Joint, 3> polar_joints = {base_joint, reach_joint, height_joint};

/// What puts the gripper at one place: each servo's angle, or a gantry's machine coordinates in
/// millimetres. A joint that the robot lacks is 0.
struct Pose {
  std::array<double, most_joints> values{};

  double& operator[](Joint joint) { return values.at(joint); }
  double operator[](Joint joint) const { return values.at(joint); }
  bool operator==(const Pose&) const = default;
};
using Table = chess::BySquare<Pose>;

/// That share of the way from one to the other, in every joint.
[[nodiscard]] Pose between(const Pose& from, const Pose& to, double share);
/// To so many decimal places.
[[nodiscard]] Pose rounded(Pose pose, int places);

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
  double gear = 1;  ///< The degrees that it turns for one of its joint.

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

/// How far one joint can move. An arm's is in the degrees of its link, as `Linkage` measures them,
/// and a gantry's is in machine coordinates.
struct JointLimit {
  double least = 0;
  double most = 0;
  /// How far each end shifts for a degree of the shoulder, where a linkage couples the two joints.
  double least_per_shoulder = 0;
  double most_per_shoulder = 0;

  [[nodiscard]] std::pair<double, double> range_at(Degrees shoulder) const {
    return {least + least_per_shoulder * shoulder, most + most_per_shoulder * shoulder};
  }
  bool operator==(const JointLimit&) const = default;
};
/// A joint with no limit is bounded only by its servo's range, or runs from minus its travel to 0.
using JointLimits = std::array<std::optional<JointLimit>, most_joints>;
// The coupled joints of an arm of two links.
inline constexpr Joint shoulder_joint = 1;
inline constexpr Joint elbow_joint = 2;

struct Gripper {
  /// All but a servo arm's claw are only on or off.
  enum class Kind : std::uint8_t { claw, magnet, suction };
  static constexpr std::array<std::string_view, 3> kind_names = {"claw", "magnet", "suction"};
  /// Which of GRBL's outputs it is on.
  enum class Output : std::uint8_t { coolant, spindle };
  static constexpr std::array<std::string_view, 2> output_names = {"coolant", "spindle"};

  Kind kind = Kind::claw;
  int pin = 6;
  Output output = Output::coolant;
  // How long one that is switched takes.
  double grip_seconds = 0.3;
  double release_seconds = 0.3;

  bool operator==(const Gripper&) const = default;
};

/// A place beside the board for one man of that side.
struct Slot {
  chess::Color side;
  std::size_t index;  ///< From 0; people count from 1.

  bool operator==(const Slot&) const = default;
};
inline constexpr std::size_t most_slots_a_side = 32;
/// Fifteen men that can be captured, and a spare queen.
inline constexpr std::size_t slots_for_a_set = 16;

/// "white slot 3"
[[nodiscard]] std::string name_of(Slot slot);
[[nodiscard]] std::optional<Slot> parse_slot(std::string_view name);
/// "a1, b1, c4"
[[nodiscard]] std::string names_of(chess::Bitboard squares);

/// One robot at one board. As it is made, it is the reference arm.
struct Calibration {
  Mechanism mechanism = Mechanism::polar;
  /// The name of the controller that drives the robot, such as "firmware" or "grbl". The bridge's
  /// table of controllers refuses a name that it does not know.
  std::string controller = "firmware";
  Sizes sizes;
  /// One for each joint. A gantry has none.
  std::vector<Servo> servos = {{.rising_speed = 100, .falling_speed = 100},
                               {.rising_speed = 67, .falling_speed = 67},
                               {.rising_speed = 14, .falling_speed = 10}};
  std::array<int, most_joints> pins = {9, 10, 5, 11, 12, 13};
  JointLimits limits{};

  Gripper gripper;
  /// A gripper that is switched counts as a claw that is open at 0 and closed at 1.
  Servo claw{.pulse_at_range = 2000, .rising_speed = 76, .falling_speed = 25};
  Degrees claw_open = 12;
  Degrees claw_closed = 50;

  Pose rest{212, 125, 35};     ///< A polar arm's height in it is also the carrying height.
  Table squares{};             ///< Where the gripper grips.
  chess::Bitboard unverified;  ///< Fitted, and nobody has looked at the gripper there.
  /// How far above a square's or a slot's pose: in degrees for a polar arm, or else in millimetres.
  chess::EnumArray<chess::PieceType, double, 8> grip_heights{};

  /// Men do not come back from them.
  chess::ByColor<std::optional<Pose>> bins{Pose{260, 150, 15}, Pose{150, 150, 15}};
  chess::ByColor<std::vector<Pose>> slots{};
  bool spare_queens = false;  ///< A game begins with one in each side's first slot.

  [[nodiscard]] bool is_polar() const { return mechanism == Mechanism::polar; }
  [[nodiscard]] bool is_gantry() const { return runs_grbl(mechanism); }
  [[nodiscard]] bool has_switched_gripper() const {
    return is_gantry() || gripper.kind != Gripper::Kind::claw;
  }
  /// Whether it is a parallel-link or an articulated arm.
  [[nodiscard]] bool has_upright_links() const {
    return mechanism == Mechanism::parallel_link || mechanism == Mechanism::articulated;
  }
  [[nodiscard]] bool has_limits() const { return limits != JointLimits{}; }
  /// The squares at which the robot must not grip until a person has checked them. Only a polar
  /// arm's fit is that rough: it can be wrong by most of a square.
  [[nodiscard]] chess::Bitboard unsafe_squares() const {
    return is_polar() ? unverified : chess::Bitboard();
  }
  /// Also makes the claw stand for it, if it is switched.
  void set_gripper(const Gripper& chosen);

  [[nodiscard]] Joint joint_count() const;
  [[nodiscard]] std::string_view name_of(Joint joint) const { return joint_name(mechanism, joint); }
  /// The least and the greatest value of its servo or axis.
  [[nodiscard]] std::pair<double, double> range_of(Joint joint) const;
  /// The middle of each servo's range, which any servo can reach; or next to a gantry's zero,
  /// with Z at the top.
  [[nodiscard]] Pose neutral_pose() const;
  /// "base 90, reach 120.5, height 35"
  [[nodiscard]] std::string describe(const Pose& pose) const;

  bool operator==(const Calibration&) const = default;
};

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

/// "its base angle 280 is outside 0 to 270"; empty if every joint can take its value.
[[nodiscard]] std::string range_fault(const Calibration& calibration, const Pose& pose);

}  // namespace ajeeb::calibration
