// Which games the Board API allows, and which suit an arm.
#pragma once

#include "bridge/lichess/request.hpp"

namespace ajeeb::lichess {

/// Whether `name` can stand in a path as it is: that of a user, a game or a challenge.
[[nodiscard]] bool is_plain_name(std::string_view name);

/// Throws InputError for what the server would refuse.
void check(const FindGame& wanted);

/// Whether the Board API can play a challenge with this clock. It cannot play bullet.
[[nodiscard]] bool allows_challenge(session::TimeControl clock);

/// What matters about a game for an arm that makes the opponent's moves on our time.
struct Pace {
  session::TimeControl clock;
  /// Lichess aborts a game from a seek, or a rematch of one, if a first move is late. Missing that
  /// deadline counts towards a ban.
  bool has_deadline = false;
  bool needs_set_up = false;  ///< It does not begin from the usual position.
};
[[nodiscard]] Pace pace_of(const FindGame& wanted);

struct ArmVerdict {
  std::string text;  ///< A sentence or two; empty if the arm is quick enough.
  bool refused = false;
};
/// `arm_seconds` is how long the arm takes to move one piece, or 0 if there is no arm.
[[nodiscard]] ArmVerdict judge_arm(const Pace& pace, int arm_seconds);

}  // namespace ajeeb::lichess
