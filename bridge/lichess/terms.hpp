// Which games the Board API allows, and which of them the arm is fast enough for.
#pragma once

#include "bridge/lichess/request.hpp"
#include "bridge/session/online.hpp"

namespace ajeeb::lichess {

/// Whether the name of a user, a game or a challenge is safe to put in a URL without escaping.
[[nodiscard]] bool is_plain_name(std::string_view name);

/// Throws InputError if Lichess would refuse the request.
void check(const FindGame& wanted);

/// Whether the Board API can play a challenge with this clock. It cannot play bullet.
[[nodiscard]] bool allows_challenge(session::TimeControl clock);

/// The facts that decide whether the arm is fast enough. It makes the opponent's moves on our time.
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

/// The time controls that the page offers, each with any warning about the arm's speed.
[[nodiscard]] std::vector<session::Lobby::Offer> offered_clocks(int arm_seconds);

}  // namespace ajeeb::lichess
