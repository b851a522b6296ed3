#pragma once

#include "tests/bridge/robot/judge.hpp"

namespace ajeeb::test {

/// It has captures, en passant, a promotion, and castling on both wings.
inline constexpr const char* eventful_game =
    "e4 d5 exd5 c5 dxc6 Nf6 cxb7 e6 bxa8=Q Be7 Nc3 O-O d4 Nc6 Be3 Nxd4 Qxd4 Qxd4 Bxd4 Rd8 O-O-O";
inline constexpr const char* eventful_ending = "Q1br2k1/p3bppp/4pn2/8/3B4/2N5/PPP2PPP/2KR1BNR";

/// With the spare queens in their slots.
[[nodiscard]] Judge judge_for(const TrueRobot& robot, const calibration::Calibration& calibration);

struct JudgedGame {
  std::string faults;  ///< Empty if all went well.
  double least_gap = 0;
  double seconds_a_transfer = 0;
};

/// The robot plays that game by the calibration, and then sets the board up again.
[[nodiscard]] JudgedGame play_judged_game(const TrueRobot& robot, const calibration::Draft& draft);

}  // namespace ajeeb::test
