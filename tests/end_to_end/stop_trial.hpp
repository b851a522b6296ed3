// One stop of a robot on a port, in real time, with a piece in its gripper. The tests check how
// it ends, and the benchmark how long it takes.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ajeeb::test {

struct StopCase {
  enum class Condition : std::uint8_t {
    healthy,
    suspended_host,
    ctrl_z,
    blocked_terminal,
    slow_disk,
    damaged_state,
    unwritable_state,
    pulled_cable,
    upload,
    chatty_engine,
    long_game
  };
  enum class From : std::uint8_t { command, page, console, gui };

  Condition condition;
  From from;
  std::string robot = "reference";  ///< One of `true_robot_names`.

  /// "the scara robot, from the page, with a slow disk"
  [[nodiscard]] std::string name() const;
};

/// Each condition, from each place that can meet it.
[[nodiscard]] std::vector<StopCase> stop_cases();

struct StopResult {
  /// From the person's act to the last motion, or 0 if that came first. Nothing if the
  /// arm went on.
  std::optional<double> milliseconds;
  /// What the person was told, unless their screen takes no output then.
  std::optional<std::string> words;
  std::optional<bool> succeeded;  ///< By the exit status, or the reply to a page.
};

/// The host is given `options` too. Throws std::runtime_error if the arm cannot be set going.
[[nodiscard]] StopResult try_stop(const StopCase& stop,
                                  const std::vector<std::string>& options = {});

}  // namespace ajeeb::test
