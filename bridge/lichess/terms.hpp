// Which games the Board API allows, and which suit an arm.
#pragma once

#include "bridge/lichess/request.hpp"

namespace ajeeb::lichess {

/// Whether `name` can stand in a path as it is: that of a user, a game or a challenge.
[[nodiscard]] bool is_plain_name(std::string_view name);

/// Throws InputError for what the server would refuse.
void check(const FindGame& wanted);

/// A sentence if an arm that takes `arm_seconds` of each turn would use up half of
/// a player's time; otherwise empty.
[[nodiscard]] std::string slow_arm_warning(session::TimeControl clock, int arm_seconds);

}  // namespace ajeeb::lichess
