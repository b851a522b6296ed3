#pragma once

#include <functional>
#include <string>

namespace ajeeb::stop {

/// How a stop ended.
struct Outcome {
  enum class Kind : std::uint8_t {
    stopped,      ///< The controller has confirmed it.
    unconfirmed,  ///< The arm may be moving.
    no_arm
  };

  Kind kind = Kind::unconfirmed;
  std::string cause;  ///< Empty if the arm has stopped.
  bool simulated = false;

  [[nodiscard]] bool stopped() const { return kind == Kind::stopped; }
  /// The message for the user.
  [[nodiscard]] std::string text() const;
};

using OnOutcome = std::function<void(const Outcome&)>;

/// Encodes an outcome as one line for the stop socket, with its line feed.
[[nodiscard]] std::string encode(const Outcome& outcome);
/// A line that cannot be decoded counts as an unconfirmed stop.
[[nodiscard]] Outcome decode_outcome(std::string_view line);

}  // namespace ajeeb::stop
