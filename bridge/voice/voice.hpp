#pragma once

#include "bridge/host/client.hpp"
#include "bridge/voice/speaker.hpp"

namespace ajeeb::voice {

/// Follows the current game, and reads its moves, advice, prompts and results aloud.
class Voice {
 public:
  /// Runs the event loop until it is connected to the host. Throws std::runtime_error.
  Voice(platform::EventLoop& loop, const host::StateFolder& folder);

  /// Runs the event loop until everything has been spoken, for at most 15 seconds.
  void finish();

 private:
  void say(const std::vector<std::string>& sentences);

  platform::EventLoop& loop_;
  Speaker speaker_;
  host::Status status_;
  host::Client client_;
};

}  // namespace ajeeb::voice
