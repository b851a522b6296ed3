#include "bridge/lichess/terms.hpp"

#include <fmt/core.h>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::lichess {
namespace {

/// Lichess classes a clock by the seconds that it gives for so many moves.
constexpr int usual_moves = 40;
constexpr int least_for_blitz = 180;
constexpr int least_for_rapid = 480;

int usual_seconds(session::TimeControl clock) {
  return clock.initial + usual_moves * clock.increment;
}

}  // namespace

bool is_plain_name(std::string_view name) {
  constexpr std::size_t longest = 40;
  return !name.empty() && name.size() <= longest && std::ranges::all_of(name, [](char c) {
    return text::is_digit(c) || text::lower(c) != text::upper(c) || c == '_' || c == '-';
  });
}

void check(const FindGame& wanted) {
  const session::TimeControl clock = wanted.clock;
  if (wanted.way == FindGame::Way::seek && usual_seconds(clock) < least_for_rapid)
    throw InputError(
        "from a real board, Lichess takes a seek only for rapid or slower, such as 8+0 or 5+5; "
        "not " +
        clock.text());
  if (wanted.way != FindGame::Way::challenge) return;
  if (!is_plain_name(wanted.name))
    throw InputError(text::quote(wanted.name) + " is no name of a user on Lichess");
  if (usual_seconds(clock) < least_for_blitz)
    throw InputError(
        "from a real board, Lichess takes a challenge only for blitz or slower, such as 3+0; not " +
        clock.text());
  if (clock.initial % 60 != 0 || clock.increment > 60)
    throw InputError("a challenge takes whole minutes, and at most 60 seconds a move; not " +
                     clock.text());
}

std::string slow_arm_warning(session::TimeControl clock, int arm_seconds) {
  const int for_each_move = usual_seconds(clock) / usual_moves;
  if (!clock.is_timed() || 2 * arm_seconds <= for_each_move) return "";
  return fmt::format(
      "Warning: the arm is too slow for {}. That gives about {} seconds a move, and the arm may "
      "take {} of them, on your clock.",
      clock.text(), for_each_move, arm_seconds);
}

}  // namespace ajeeb::lichess
