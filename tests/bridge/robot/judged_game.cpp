#include "tests/bridge/robot/judged_game.hpp"

#include "calibration/check/check.hpp"
#include "calibration/file/reader.hpp"
#include "calibration/file/writer.hpp"
#include "tests/bridge/robot/keeper_fixture.hpp"

namespace ajeeb::test {

Judge judge_for(const TrueRobot& robot, const calibration::Calibration& calibration) {
  Judge judge(robot);
  for (const chess::Color side : chess::colors) {
    const auto& joints = calibration.slots[side].at(0).values;
    judge.add(side == chess::Color::white ? 'Q' : 'q', {joints.begin(), joints.end()});
  }
  return judge;
}

JudgedGame play_judged_game(const TrueRobot& robot, const calibration::Draft& draft) {
  const calibration::Calibration calibration = checked(calibration::parse_draft(to_json(draft)));
  Judge judge = judge_for(robot, calibration);
  KeeperFixture table(calibration);
  int frames = 0;
  int transfers = 0;
  table.arm.on_frame = [&] {
    const auto outputs = table.arm.outputs();
    if (robot.has_servos && outputs[3] == 0) return;  // It is being woken.
    const bool held = judge.holds_a_piece();
    judge.observe(robot.joints_from(outputs), robot.grips_with(outputs));
    transfers += static_cast<int>(held && !judge.holds_a_piece());
    ++frames;
  };

  JudgedGame game;
  const auto expect = [&](const std::string& placement) {
    for (int minutes = 0; minutes < 120 && !table.keeper->settled(); ++minutes)
      table.pass_seconds(60);
    if (judge.placement() != placement)
      game.faults += "The board is " + judge.placement() + ". " + table.keeper->message() + '\n';
  };
  table.show(eventful_game);
  expect(eventful_ending);
  table.show("");
  table.keeper->reset();
  expect("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR");
  game.faults += judge.faults() + table.mishaps;
  game.least_gap = judge.least_gap();
  game.seconds_a_transfer = 0.02 * frames / std::max(transfers, 1);
  return game;
}

}  // namespace ajeeb::test
