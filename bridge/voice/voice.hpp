#pragma once

#include <deque>

#include "bridge/host/client.hpp"
#include "bridge/platform/command.hpp"

namespace ajeeb::voice {

/// Follows the current game, and reads its moves, advice, prompts and results aloud through
/// espeak-ng, one sentence after another. If espeak-ng is missing or fails, it logs that once and
/// is silent from then on.
class Voice {
 public:
  /// Runs the event loop until it is connected to the host. Throws std::runtime_error.
  Voice(platform::EventLoop& loop, const host::StateFolder& folder);

  /// Runs the event loop until everything has been spoken, for at most 15 seconds.
  void finish();

 private:
  void say(const std::vector<std::string>& sentences);
  void say_next();
  void on_end(const std::string& ending);
  void fall_silent(const std::string& cause);

  platform::EventLoop& loop_;
  platform::Command program_;
  std::deque<std::string> unsaid_;
  std::unique_ptr<platform::Channel> process_;  ///< Null unless a sentence is being spoken.
  platform::Timer patience_;
  std::string complaint_;
  bool silent_ = false;
  host::Status status_;
  host::Client client_;
};

}  // namespace ajeeb::voice
