// The states of the arm. It is in exactly one of them, which `BoardRecord::state` returns.
#pragma once

#include <variant>

#include "bridge/robot/plan.hpp"

namespace ajeeb::robot {

/// The arm has no moves to make.
struct Idle {};

/// The arm is arranging the pieces as `target`. This is the only state in which it starts a
/// transfer.
struct Moving {
  Layout target;
};

/// The pieces may have been moved, so the arm waits until a person has set up the board.
struct WaitingForSetUp {};

/// The arm waits until a person has put a piece on the board, taken one off, or exchanged one.
struct WaitingForPiece {};

/// The arm finishes the transfer that it has begun, parks, and waits for `arm resume`.
struct Paused {};

/// After a stop or a fault, the arm stays where it is until `arm resume`.
struct Halted {};

using ArmState = std::variant<Idle, Moving, WaitingForSetUp, WaitingForPiece, Paused, Halted>;

}  // namespace ajeeb::robot
