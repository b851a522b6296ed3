#pragma once

#include "bridge/host/client.hpp"
#include "bridge/voice/speaker.hpp"

namespace ajeeb::voice {

/// Follows a running table, and reads its moves, advice, prompts and results aloud.
class Voice {
 public:
  /// Runs the event loop until it has joined. Throws std::runtime_error.
  Voice(platform::EventLoop& loop, const host::StateFolder& folder);

  /// Runs the event loop until all that has happened is said, or that takes too long.
  void finish();

 private:
  void say(const std::vector<std::string>& sentences);

  platform::EventLoop& loop_;
  Speaker speaker_;
  host::Status status_;
  host::Client client_;
};

}  // namespace ajeeb::voice
