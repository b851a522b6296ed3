#pragma once

#include <map>
#include <string>

namespace ajeeb::test {

/// How often each thing happened.
using Tally = std::map<std::string, int>;

/// Plays a seeded game of at most `turns` at a Host with real files and a simulated arm, with every
/// kind of fault, and then has the board set up again. A person does only what the messages say.
/// `robot` is one of `true_robot_names`.
/// Throws std::runtime_error if the arm goes wrong, a message or the status is untrue, or a game
/// is missing from games/.
void play_fault_game(const std::string& robot, unsigned seed, int turns, Tally& tally);

}  // namespace ajeeb::test
