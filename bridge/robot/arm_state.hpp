// The states of the arm. It is in exactly one of them, which `BoardRecord::state` returns.
#pragma once

#include <array>
#include <boost/describe.hpp>
#include <cstdint>
#include <string_view>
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

/// What the arm is doing, as `status` reports it.
enum class Activity : std::uint8_t { idle, moving, waiting, halted, offline };
BOOST_DESCRIBE_ENUM(Activity, idle, moving, waiting, halted, offline)
inline constexpr std::array<std::string_view, 5> activity_names = {"idle", "moving", "waiting",
                                                                   "halted", "offline"};

}  // namespace ajeeb::robot
