#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ajeeb::robot {

/// What the arm is doing, as `status` reports it.
enum class Activity : std::uint8_t { idle, moving, waiting, halted, offline };
inline constexpr std::array<std::string_view, 5> activity_names = {"idle", "moving", "waiting",
                                                                   "halted", "offline"};

/// What it needs from a person before it goes on.
enum class Wait : std::uint8_t {
  nothing,
  board,   ///< To be told what stands there.
  pieces,  ///< Some that it cannot fetch.
  word     ///< Only leave to move.
};

}  // namespace ajeeb::robot
