#pragma once

#include <deque>
#include <mutex>

#include "bridge/platform/standard_streams.hpp"
#include "bridge/stop/client.hpp"

namespace ajeeb::stop {

/// The emergency stop of a front end that reads lines: the console or a GUI's bridge. It sends the
/// stop from its own thread as soon as the line has been read, even if the front end is busy. It
/// sends it again when the front end gets to that line, so that the outcome can be shown.
class Button {
 public:
  enum class Line : std::uint8_t { other, stop, resume };
  using Classify = Line (*)(const std::string& line);

  Button(platform::EventLoop& loop, Route route, Classify classify);

  /// Give this to the thread that reads the lines.
  [[nodiscard]] platform::BackgroundReader::Preview preview();

  /// `on_outcome` is called on the front end's loop.
  void press(OnOutcome on_outcome);
  /// Whether a stop is waiting for its outcome. Later commands must wait until it has one.
  [[nodiscard]] bool busy() const { return outcomes_due_ > 0; }

  /// Call this when the front end gets to a resume. Returns the time at which it was read, or
  /// nothing if a later stop has been read too, since the resume must not release that stop.
  [[nodiscard]] std::optional<platform::Timestamp> take_resume();

 private:
  /// Lines that have been read, but that the front end has not handled yet.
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
    "The arm stays stopped, because a stop has followed that resume.";

}  // namespace ajeeb::stop
