#include "bridge/lichess/terms.hpp"

#include <fmt/core.h>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::lichess {
namespace {

/// Lichess classifies a time control by the seconds that it gives for this many moves.
constexpr int usual_moves = 40;
constexpr int least_for_blitz = 180;
constexpr int least_for_rapid = 480;
constexpr int least_for_classical = 1500;
/// The time that a person needs to see the arm's move, reply, and have the reply detected.
constexpr int seconds_to_answer = 10;
/// A game is refused if the arm alone would use up the clock in this many moves.
constexpr int fewest_moves = 10;

int usual_seconds(session::TimeControl clock) {
  return clock.initial + usual_moves * clock.increment;
}

int seconds_for_first_move(session::TimeControl clock) {
  if (usual_seconds(clock) < least_for_rapid) return 25;
  return usual_seconds(clock) < least_for_classical ? 30 : 35;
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
    throw InputError("a seek from a real board must be rapid or slower, such as 8+0 or 5+5, and " +
                     clock.text() + " is too fast");
  if (wanted.way == FindGame::Way::computer) {
    if (wanted.level < 1 || wanted.level > FindGame::greatest_level)
      throw InputError(fmt::format("Lichess's computer has the levels 1 to {}, not {}",
                                   FindGame::greatest_level, wanted.level));
    if (wanted.rated) throw InputError("a game against Lichess's computer cannot be rated");
  } else if (wanted.way != FindGame::Way::challenge) {
    return;
  } else if (!is_plain_name(wanted.name)) {
    throw InputError(text::quote(wanted.name) + " is not a valid Lichess user name");
  }
  if (usual_seconds(clock) < least_for_blitz)
    throw InputError("a challenge from a real board must be blitz or slower, such as 3+0, and " +
                     clock.text() + " is too fast");
  if (clock.initial % 60 != 0 || clock.increment > 60)
    throw InputError(
        "a challenge needs whole minutes and an increment of at most 60 seconds, so it cannot be " +
        clock.text());
}

bool allows_challenge(session::TimeControl clock) {
  return clock == session::TimeControl() || usual_seconds(clock) >= least_for_blitz;
}

Pace pace_of(const FindGame& wanted) {
  if (wanted.way == FindGame::Way::accept || wanted.way == FindGame::Way::resume) return {};
  return {wanted.clock, wanted.way == FindGame::Way::seek};
}

ArmVerdict judge_arm(const Pace& pace, int arm_seconds) {
  const session::TimeControl clock = pace.clock;
  if (clock == session::TimeControl() || arm_seconds == 0) return {};
  const int deadline = seconds_for_first_move(clock);
  const auto refusal = [&](const std::string& reason) {
    return ArmVerdict{
        fmt::format("The arm is too slow for this game of {}. {}", clock.text(), reason), true};
  };
  if (pace.has_deadline && pace.needs_set_up)
    return refusal("Lichess may abort it before the arm has set up its position.");
  if (pace.has_deadline && arm_seconds + seconds_to_answer > deadline)
    return refusal(fmt::format(
        "Lichess allows {} seconds for your first move, and the arm may take {} of them.", deadline,
        arm_seconds));

  // A quarter of moves are captures, which take twice as long.
  const int each_turn = arm_seconds * 5 / 4;
  if (fewest_moves * (each_turn - clock.increment) > clock.initial)
    return refusal(fmt::format("It would use up your clock within {} moves.", fewest_moves));
  const int for_each_move = usual_seconds(clock) / usual_moves;
  if (2 * each_turn <= for_each_move) return {};
  return {fmt::format(
      "Warning: the arm is too slow for {}. That gives about {} seconds a move, and the arm may "
      "take {} of them, on your clock.",
      clock.text(), for_each_move, each_turn)};
}

std::vector<session::Lobby::Offer> offered_clocks(int arm_seconds) {
  std::vector<session::Lobby::Offer> offers;
  for (const char* const name : {"10+0", "10+5", "15+10", "30+0", "30+20", "45+45"}) {
    const session::TimeControl clock = session::TimeControl::parse(name);
    offers.push_back(
        {name, judge_arm({clock}, arm_seconds).text, judge_arm({clock, true}, arm_seconds).text});
  }
  return offers;
}

}  // namespace ajeeb::lichess
