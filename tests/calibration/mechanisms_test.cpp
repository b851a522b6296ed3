#include "calibration/file/reader.hpp"
#include "calibration/file/writer.hpp"
#include "calibration/fit/fit.hpp"
#include "calibration/mechanisms/table.hpp"
#include "calibration/teaching/lesson.hpp"
#include "tests/bridge/robot/true_robot.hpp"
#include "tests/calibration/arms.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Square;
using test::has;
using test::taught_draft;

test::Vector3 true_place(const test::TrueRobot& robot, const Pose& pose) {
  return robot.gripper_at({pose.values.begin(), pose.values.end()});
}

std::string findings(const Draft& draft) {
  std::string text;
  for (const Problem& problem : check(draft)) text += problem.text + '\n';
  return text;
}

TEST_CASE("Nine squares give every grip and a way straight up from it") {
  const test::TrueRobot robot(GENERATE("mearm", "eezybotarm-mk2", "six-servo", "scara"));
  INFO(robot.name);
  const Workspace workspace(taught_draft(robot.name));
  for (const Square square : chess::all_squares) {
    const auto aside = [&](const Pose& pose) {
      const test::Vector3 place = true_place(robot, pose);
      return std::hypot(place[0] - file_of(square) * robot.square,
                        place[1] - rank_of(square) * robot.square);
    };
    Pose before = workspace.calibration().squares[square];
    REQUIRE(aside(before) < 1);
    REQUIRE(true_place(robot, before)[2] == Approx(robot.grip_height).margin(0.5));
    for (const Pose& pose : workspace.path(before, workspace.hover(before))) {
      REQUIRE(robot.allows({pose.values.begin(), pose.values.end()}));
      REQUIRE(aside(between(std::exchange(before, pose), pose, 0.5)) < 2.5);
    }
    REQUIRE(true_place(robot, before)[2] > robot.grip_height + robot.king);
  }
}

TEST_CASE("Each mechanism's file is read back as it was written") {
  const Draft& draft = taught_draft(GENERATE(from_range(test::true_robot_names)));
  CHECK(parse_draft(to_json(draft)).values == draft.values);
}

TEST_CASE("Each row of the table of mechanisms is complete") {
  std::set<std::string_view> names;
  for (const auto row : mechanism_table) {
    const Mechanism& mechanism = row();
    INFO(mechanism.name);
    CHECK(names.insert(mechanism.name).second);
    CHECK(mechanism.defaults().mechanism == &mechanism);
    CHECK_FALSE(mechanism.profiles().empty());
    for (const Profile& profile : mechanism.profiles()) {
      CHECK(find_profile(profile.name).values.mechanism == &mechanism);
      CHECK(profile.values.joint_count() <= mechanism.joint_names.size());
    }
    chess::Bitboard anchors;
    for (const Square square : mechanism.anchors.squares) anchors |= chess::Bitboard(square);
    CHECK(mechanism.anchors.suffice(anchors));
  }
}

TEST_CASE("Each profile's own board is within its reach") {
  for (const Profile& profile : profiles()) {
    INFO(profile.name);
    CHECK(profile.values.size_fault().empty());
    CHECK(parse_draft(to_json({profile.values})).values == profile.values);
  }
}

TEST_CASE("Sizes that cannot work are refused at once with some that can") {
  const auto with = [](const char* name, double Sizes::*size, double value) {
    Calibration values = find_profile(name).values;
    values.sizes.*size = value;
    return Lesson({values});
  };
  CHECK_THROWS_WITH(with("mearm", &Sizes::square, 38),
                    has("beyond this arm's reach") && has("squares of up to 1"));
  CHECK_THROWS_WITH(with("scara", &Sizes::tallest_piece, 95), has("the lift rises 90 mm"));
  CHECK_THROWS_WITH(with("gantry", &Sizes::square, 55), has("needs 385 mm of travel"));
  CHECK_THROWS_WITH(with("under-board", &Sizes::piece_base, 35),
                    has("The widest that can are 30 mm"));
}

TEST_CASE("A kit arm whose board lies on the table is told how far to raise it") {
  // The heights of their shoulders, from the kits' own libraries.
  const auto [name, shoulder] = GENERATE(std::pair("eezybotarm-mk2", 92), std::pair("mearm", 53));
  const Profile& profile = find_profile(name);
  CHECK(profile.board_height + profile.values.sizes.shoulder_height == shoulder);
  Calibration values = profile.values;
  values.sizes.shoulder_height = shoulder;
  CHECK_THAT(values.size_fault(), has("Raise the board by " +
                                      std::to_string(std::lround(profile.board_height)) + " mm"));
}

TEST_CASE(
    "A kit arm that is taught with small errors keeps within its true limits at every place") {
  const test::TrueRobot robot(GENERATE("mearm", "eezybotarm-mk2", "six-servo"));
  // With the last seed, the fit puts the EEZYbotARM's elbow at its limit on a taught square.
  const unsigned seed = GENERATE(1U, 2U, 3U, 26U);
  INFO(robot.name << ", seed " << seed);
  const Workspace workspace(checked(test::teach(robot, test::Noise::bounded, seed)));
  const Calibration& values = workspace.calibration();
  std::vector<Pose> places(values.squares.values.begin(), values.squares.values.end());
  for (const std::vector<Pose>& slots : values.slots.values)
    places.insert(places.end(), slots.begin(), slots.end());
  for (const Pose& place : places) {
    for (const Pose& pose : workspace.path(values.rest, place))
      REQUIRE(robot.allows({pose.values.begin(), pose.values.end()}));
  }
}

TEST_CASE("A taught arm is neither steered nor sent beyond a joint's limit") {
  const test::TrueRobot robot("eezybotarm-mk2");
  Draft draft = taught_draft(robot.name);
  const auto [joint, by] = GENERATE(std::pair<Joint, double>(0, 1), std::pair<Joint, double>(1, 1),
                                    std::pair<Joint, double>(2, -1));
  Lesson lesson(draft);
  lesson.go_to("h4");
  const auto steer_on = [&, joint = joint, by = by] {
    for (int step = 0; step < 180; ++step) lesson.jog(joint, by);
  };
  CHECK_THROWS_WITH(steer_on(), has("is at its limit"));
  // The fit knows the links' angles to a few degrees, and the base's servo is geared 2 to 1.
  const auto allows = [&, joint = joint](double further) {
    Pose pose = lesson.full_pose().pose;
    pose[joint] += further;
    return robot.allows({pose.values.begin(), pose.values.end()});
  };
  CHECK(allows(-4 * by));
  CHECK_FALSE(allows(4 * by));

  Pose beyond = lesson.full_pose().pose;
  beyond[joint] += 2 * by;
  draft.values.rest = beyond;
  CHECK_THAT(findings(draft), has("rest: its") && has("beyond its limit"));
}

// A released format: later releases must still read these texts.
TEST_CASE("A calibration of version 4 has joint limits") {
  const std::string arm = R"({"version": 4, "mechanism": "parallel-link",
    "sizes": {"square": 18, "tallest_piece": 35, "shoulder_height": -43, "upper_arm": 135,
              "forearm": 147, "offset": 87, "hand": 0},
    "limits": {"elbow_per_shoulder": [0.5, 0.25], "base": [-30, 30], "elbow": [-70, -13]}})";
  CHECK(parse_draft(arm).values.limits ==
        JointLimits{JointLimit{-30, 30}, std::nullopt, JointLimit{-70, -13, 0.5, 0.25}});
  CHECK_THROWS_WITH(parse_draft(test::replaced(arm, "[-30, 30]", "[30, -30]")),
                    has("line 4: 'base'") && has("lesser number first"));
  CHECK_THROWS_WITH(parse_draft(test::replaced(arm, "\"elbow\"", "\"shoulder\"")),
                    has("needs limits for the 'elbow'"));
  CHECK_THROWS_WITH(parse_draft(R"({"limits": {"base": [0, 9]}})"),
                    has("'limits' does not apply to this polar arm"));
}

TEST_CASE("A gantry's file with positive squares and no limits runs from 0 upwards") {
  Draft gantry = parse_draft(R"({"mechanism": "under-board",
    "sizes": {"square": 40, "piece_base": 18, "travel_x": 500, "travel_y": 400, "feed": 2000, "lag": 1},
    "squares": {"a1": [100, -350], "h1": [380, -350], "a8": [100, -70]}})");
  complete(gantry);
  const Calibration values = checked(gantry);
  CHECK(values.range_of(0) == std::pair(0., 500.));
  CHECK(values.range_of(1) == std::pair(-400., 0.));
  CHECK(values.rest == Pose{3, -3});
}

TEST_CASE("A calibration of version 3 opens whole") {
  const Draft arm = parse_draft(R"({"version": 3, "mechanism": "articulated",
    "servos": {"base": {"pin": 3, "gear": 2}, "roll": {"pin": 44, "range": 270}},
    "sizes": {"square": 25, "tallest_piece": 45, "shoulder_height": 67, "upper_arm": 146,
              "forearm": 187, "offset": 0, "hand": 100},
    "gripper": {"kind": "magnet", "pin": 7, "grip_seconds": 0.5},
    "rest": [1, 2, 3, 4, 200], "bins": {"white": null}})");
  CHECK(arm.values.pins == std::array{3, 10, 5, 11, 44, 13});
  CHECK(arm.values.servos.at(0).gear == 2);
  CHECK_FALSE(arm.values.has_limits());
  CHECK_THAT(to_json(arm), has(R"("version": 4)"));
  CHECK(arm.values.rest == Pose{1, 2, 3, 4, 200});
  CHECK(arm.values.gripper ==
        Gripper{.kind = Gripper::Kind::magnet, .pin = 7, .grip_seconds = 0.5});

  Draft gantry = parse_draft(R"({"version": 3, "mechanism": "under-board",
    "sizes": {"square": 40, "piece_base": 18, "travel_x": 500, "travel_y": 400, "feed": 2000, "lag": 1},
    "gripper": {"output": "spindle"},
    "squares": {"a1": [-400, -350], "h1": [-120, -350], "a8": [-400, -70]}})");
  complete(gantry);
  CHECK(checked(gantry).squares[Square::e4] == Pose{-240, -230});
  CHECK(gantry.values.gripper.output == Gripper::Output::spindle);
}

TEST_CASE("A released file of version 3 passes with every value kept and is fitted as it was") {
  const auto [name, controller] =
      GENERATE(std::pair("mearm", "firmware"), std::pair("six-servo", "firmware"),
               std::pair("scara", "firmware"), std::pair("gantry", "grbl"),
               std::pair("under-board", "grbl"));
  INFO(name);
  const std::string released =
      test::contents_of(AJEEB_SOURCE_DIR "/tests/end_to_end/released/5a02988/calibrations/" +
                        std::string(name) + ".json");
  const Draft draft = parse_draft(released);
  CHECK(findings(draft).empty());
  const std::string added = R"(  "controller": ")" + std::string(controller) + "\",\n";
  CHECK(test::replaced(to_json(draft), added, "") ==
        test::replaced(released, "\"version\": 3", "\"version\": 4"));

  Draft fitted = draft;
  complete(fitted);
  for (const Square square : chess::all_squares) {
    for (Joint joint = 0; joint < most_joints; ++joint)
      REQUIRE(fitted.values.squares[square][joint] ==
              Approx(draft.values.squares[square][joint]).margin(0.1));
  }
}

TEST_CASE("A mistake in a robot's hardware is refused with its cause") {
  const auto with = [](const std::string& from, const std::string& to) {
    return test::calibration_of(test::replaced(to_json(taught_draft("six-servo")), from, to));
  };
  CHECK_THROWS_WITH(with("articulated", "delta"), has("line 3") && has("parallel-link"));
  CHECK_THROWS_WITH(with("\"forearm\": 187,", ""), has("'sizes' must give forearm"));
  CHECK_THROWS_WITH(with("\"pin\": 10", "\"pin\": 9"),
                    has("the shoulder and the base are both on pin 9"));
  CHECK_THROWS_WITH(with("\"pin\": 10", "\"pin\": 2"), has("'pin'") && has("3 to 69"));
  CHECK_THROWS_WITH(with("\"a1\": [", "\"a1\": [1, "),
                    has("five numbers: [base, shoulder, elbow, wrist, roll]"));
  CHECK_THROWS_WITH(with("\"tallest_piece\": 45", "\"tallest_piece\": 200"), has("reach"));
}

TEST_CASE("A square that is taught one square off fails the check") {
  const test::TrueRobot robot(
      GENERATE("reference", "eezybotarm-mk2", "six-servo", "scara", "gantry"));
  const auto [square, other] =
      GENERATE(std::pair(Square::a1, Square::b1), std::pair(Square::a8, Square::a7));
  Draft draft = taught_draft(robot.name);
  REQUIRE(findings(draft).empty());
  draft.values.squares[square] = draft.values.squares[other];
  complete(draft);
  INFO(robot.name);
  CHECK_THAT(findings(draft), has(name_of(square)));
}

TEST_CASE("A slip in a fitted square or a slot or one more taught square is named alone") {
  const auto after = [](const char* robot, const std::function<void(Calibration&)>& slip) {
    Draft draft = taught_draft(robot);
    slip(draft.values);
    return findings(draft);
  };
  CHECK(after("scara", [](Calibration& values) {
          values.squares[Square::b2] = values.squares[Square::g7];
        }) == "b2: judging by the other squares, this pose puts the gripper over g7\n");
  CHECK_THAT(
      after("gantry", [](Calibration& values) { values.slots[chess::Color::white][0][2] += 30; }),
      has("white slot 1: it is 30 mm higher"));
  CHECK(after("gantry", [](Calibration& values) {
          values.unverified ^= chess::Bitboard(Square::e4);
          values.squares[Square::e4][2] -= 10;
        }) == "e4: judging by the other squares, this pose puts the gripper 10 mm too low\n");
  CHECK_THAT(after("six-servo", [](Calibration& values) { values.squares[Square::e4][4] = 9; }),
             has("e4: its roll angle is 9"));
}

TEST_CASE("In the reference arm's table a square with its neighbour's angles is found") {
  const std::string file = test::outside_data("arm/controlMovements.json");
  if (file.empty()) return;
  const Draft real = load_draft(file);
  for (int way = 0; way < 64; way += 7) {
    Draft nine = real;
    nine.values.unverified = ~test::nine_squares(way);
    complete(nine);
    REQUIRE(findings(nine).empty());
  }
  for (const Square square : {Square::a1, Square::c2, Square::e4, Square::g6, Square::b7}) {
    for (const int step : {1, 8}) {
      Draft draft = real;
      draft.values.squares[square] = real.values.squares[square + step];
      CHECK_THAT(findings(draft), has(name_of(square) + ": "));
    }
  }
}

TEST_CASE("A lesson resumes at whatever fails the check") {
  Draft draft = load_draft("default");
  const auto first_step = [&] { return Lesson(draft).teach_step(); };
  draft.values.bins[chess::Color::black] = draft.values.squares[Square::e4];
  CHECK(first_step() == TeachStep(Part::black_bin));
  draft.values.slots[chess::Color::white][2] = draft.values.slots[chess::Color::white][1];
  CHECK(first_step() == TeachStep(Slot{chess::Color::white, 2}));
  draft.values.rest[height_joint] = 25;
  CHECK(first_step() == TeachStep(Square::a1));
}

TEST_CASE("A bin that is skipped is none and does not block play") {
  Draft draft = load_draft("default");
  draft.values.servos[base_joint].range = 250;
  draft.values.bins = {Pose{260, 150, 15}, std::nullopt};
  draft.taught_parts.erase(Part::white_bin);
  CHECK_FALSE(checked(draft).bins[chess::Color::white]);
  Lesson lesson(draft);
  REQUIRE(lesson.teach_step() == TeachStep(Part::white_bin));
  lesson.skip();
  CHECK_FALSE(lesson.teach_step());
  CHECK_FALSE(test::calibration_of(to_json(lesson.draft())).bins[chess::Color::white]);
}

TEST_CASE("Servos of 180 degrees wake in the middle of their range") {
  const Draft draft =
      parse_draft(R"({"servos": {"base": {"range": 180}, "reach": {"range": 180}}})");
  CHECK(Lesson(draft).full_pose().pose == Pose{90, 90, 135});
  CHECK_THAT(findings(draft), has("rest: it has not been taught"));
}

}  // namespace
}  // namespace ajeeb::calibration
