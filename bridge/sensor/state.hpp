#pragma once

#include <array>
#include <boost/describe.hpp>
#include <cstdint>
#include <string_view>

namespace ajeeb::sensor {

/// The sensor's state, as `status` reports it.
enum class State : std::uint8_t { none, ready, blocked, mismatch, offline };
BOOST_DESCRIBE_ENUM(State, none, ready, blocked, mismatch, offline)
inline constexpr std::array<std::string_view, 5> state_names = {"none", "ready", "blocked",
                                                                "mismatch", "offline"};

}  // namespace ajeeb::sensor
