#pragma once

#include <array>
#include <boost/describe.hpp>
#include <cstdint>
#include <string_view>

namespace ajeeb::robot {

/// What the arm is doing, as `status` reports it.
enum class Activity : std::uint8_t { idle, moving, waiting, halted, offline };
BOOST_DESCRIBE_ENUM(Activity, idle, moving, waiting, halted, offline)
inline constexpr std::array<std::string_view, 5> activity_names = {"idle", "moving", "waiting",
                                                                   "halted", "offline"};

}  // namespace ajeeb::robot
