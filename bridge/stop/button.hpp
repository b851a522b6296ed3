#pragma once

#include <deque>
#include <mutex>

#include "bridge/platform/standard_streams.hpp"
#include "bridge/stop/client.hpp"

namespace ajeeb::stop {

/// The stop of a front end that reads lines: the console, or a GUI's bridge. It acts as soon as its
/// line has been read, on a thread of its own, and again when the front end comes to that line.
class Button {
 public:
  enum class Line : std::uint8_t { other, stop, resume };
  using Classify = Line (*)(const std::string& line);

  Button(platform::EventLoop& loop, Route route, Classify classify);

  /// For the reader of the lines.
  [[nodiscard]] platform::BackgroundReader::Preview preview();

  /// The outcome comes on the front end's loop.
  void press(OnOutcome on_outcome);
  /// Whether an outcome is still to come. What follows a stop must wait for it.
  [[nodiscard]] bool busy() const { return outcomes_due_ > 0; }

  /// For when the front end comes to a resume: the time at which it was asked for. Nothing if a
  /// later stop has been read, which it must not release.
  [[nodiscard]] std::optional<platform::Timestamp> take_resume();

 private:
  /// What has been read, and the front end has not come to.
  struct ReadAhead {
    std::mutex mutex;
    int stops = 0;
    std::deque<platform::Timestamp> resumes;
  };

  Classify classify_;
  std::shared_ptr<ReadAhead> ahead_ = std::make_shared<ReadAhead>();
  int outcomes_due_ = 0;
  platform::Timestamp last_outcome_ = 0;
  platform::Inbox outcomes_;

  platform::EventLoop loop_{platform::EventLoop::Role::helper};
  Client client_;
  platform::Inbox presses_{loop_};
  platform::LoopThread thread_{loop_};
};

inline constexpr std::string_view resume_overtaken =
    "The arm is not resumed, since a stop has followed.";

}  // namespace ajeeb::stop
