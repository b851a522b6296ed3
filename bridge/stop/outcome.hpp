#pragma once

#include <functional>
#include <string>

namespace ajeeb::stop {

/// How a stop ended.
struct Outcome {
  enum class Kind : std::uint8_t {
    stopped,      ///< The firmware has said so.
    unconfirmed,  ///< The arm may be moving.
    no_arm
  };

  Kind kind = Kind::unconfirmed;
  std::string cause;  ///< Unless it is `stopped`.
  bool simulated = false;

  [[nodiscard]] bool stopped() const { return kind == Kind::stopped; }
  /// What the person is told.
  [[nodiscard]] std::string text() const;
};

using OnOutcome = std::function<void(const Outcome&)>;

/// As one line on the stop socket, with its line feed.
[[nodiscard]] std::string encode(const Outcome& outcome);
/// A line that is no outcome confirms nothing.
[[nodiscard]] Outcome decode_outcome(std::string_view line);

}  // namespace ajeeb::stop
