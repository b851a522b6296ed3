#include "calibration/mechanisms/profiles.hpp"

#include <fmt/core.h>

#include "calibration/reach.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

constexpr Servo hobby_servo{.range = 180, .rising_speed = 60, .falling_speed = 60};

Calibration with_hobby_servos(Mechanism mechanism, const Sizes& sizes, Joint joints = 3) {
  Calibration values{.mechanism = mechanism, .sizes = sizes, .claw = hobby_servo, .bins = {}};
  values.servos.assign(runs_grbl(mechanism) ? 0 : joints, hobby_servo);
  values.claw_open = values.claw_closed = hobby_servo.range / 2;
  values.rest = values.neutral_pose();
  if (values.is_gantry()) {
    values.controller = "grbl";
    values.set_gripper({.kind = Gripper::Kind::magnet});
  }
  return values;
}

// Each board is one that the arm reaches with room to spare. Neither parallel-link arm can lower
// its claw to the table within its limits, so their boards stand on a platform.
constexpr double mearm_board_height = 90;
constexpr double eezybotarm_board_height = 135;

/// The links are those of yorkhackspace/meArm, and the limits are the sweeps that it calibrates.
Calibration mearm() {
  Calibration values =
      with_hobby_servos(Mechanism::parallel_link, {.square = 12,
                                                   .tallest_piece = 20,
                                                   .shoulder_height = 53 - mearm_board_height,
                                                   .upper_arm = 80,
                                                   .forearm = 80,
                                                   .offset = 68});
  values.limits = {JointLimit{-45, 45}, JointLimit{45, 135}, JointLimit{-45, 45}};
  return values;
}

/// The links and the limits are those that meisben/easyEEZYbotARM measured. It gives the forearm's
/// angle from the upper arm, so the shoulder's angle is added here to measure it from the level.
Calibration eezybotarm_mk2() {
  Calibration values =
      with_hobby_servos(Mechanism::parallel_link, {.square = 18,
                                                   .tallest_piece = 35,
                                                   .shoulder_height = 92 - eezybotarm_board_height,
                                                   .upper_arm = 135,
                                                   .forearm = 147,
                                                   .offset = 87});
  values.servos[0].gear = 2;
  values.limits = {JointLimit{-30, 30}, JointLimit{39, 120},
                   JointLimit{-70.768, -13.144, 0.3245, 0.2835}};
  return values;
}

/// A Lynxmotion AL5D with a turning wrist. The limits are the ends of its servos' travel in
/// EricGoldsmith/AL5D-BotBoarduino-PS2, whose arm has longer links on the same joints.
Calibration six_servo_arm() {
  Calibration values = with_hobby_servos(Mechanism::articulated,
                                         {.square = 25,
                                          .tallest_piece = 45,
                                          .shoulder_height = 67,
                                          .upper_arm = 146,
                                          .forearm = 187,
                                          .hand = 100},
                                         5);
  values.limits = {JointLimit{-90, 90}, JointLimit{29, 149}, JointLimit{-167, -22},
                   JointLimit{-93, 87}};
  return values;
}

}  // namespace

const std::vector<Profile>& profiles() {
  static const std::vector<Profile> all = {
      {"reference", "The reference arm: three servos of 270°, of which one lifts", {}},
      {"polar", "An arm like it, with servos of 180°", with_hobby_servos(Mechanism::polar, {})},
      {"mearm", "MeArm", mearm(), mearm_board_height},
      {"eezybotarm-mk2", "EEZYbotARM MK2", eezybotarm_mk2(), eezybotarm_board_height},
      {"six-servo", "A kit arm with six servos, such as the AL5D", six_servo_arm()},
      {"scara", "SCARA",
       with_hobby_servos(Mechanism::scara, {.square = 30,
                                            .tallest_piece = 50,
                                            .upper_arm = 200,
                                            .forearm = 200,
                                            .lift_per_degree = 0.5})},
      {"gantry", "A GRBL gantry that lifts the pieces",
       with_hobby_servos(Mechanism::gantry,
                         {.travel_x = 500, .travel_y = 350, .travel_z = 100, .feed = 4000})},
      {"under-board", "A GRBL gantry with a magnet under the board",
       with_hobby_servos(Mechanism::under_board, {.square = 45,
                                                  .piece_base = 25,
                                                  .travel_x = 580,
                                                  .travel_y = 400,
                                                  .feed = 3000,
                                                  .lag = 2})}};
  return all;
}

std::string describe_placement(const Profile& profile) {
  const Calibration& values = profile.values;
  if (!values.has_upright_links()) return "";
  return fmt::format(
      "With the usual sizes, the board's surface must be {} the table that the arm stands on. Put "
      "the board straight ahead, with the middles of its nearest squares about {:.0f} mm from the "
      "base's axis.",
      profile.board_height > 0 ? fmt::format("{:g} mm above", profile.board_height) : "level with",
      best_standoff(values).value());
}

const Profile& find_profile(std::string_view name) {
  std::vector<std::string> names;
  for (const Profile& profile : profiles()) {
    if (text::same_ignoring_case(text::trim(name), profile.name)) return profile;
    names.emplace_back(profile.name);
  }
  throw InputError(text::quote(name) + " is not one of " + text::join(names, ", "));
}

Calibration defaults_for(Mechanism mechanism) {
  return mechanism == Mechanism::polar ? Calibration() : with_hobby_servos(mechanism, {});
}

}  // namespace ajeeb::calibration
