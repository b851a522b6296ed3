#pragma once

#include <deque>

#include "bridge/platform/child_process.hpp"

namespace ajeeb::voice {

/// Speaks sentences one after another through espeak-ng, and never blocks. If espeak-ng is missing
/// or fails, it logs that once and is silent from then on.
class Speaker {
 public:
  explicit Speaker(platform::EventLoop& loop);

  void say(const std::string& sentence);
  [[nodiscard]] bool speaking() const { return process_ != nullptr; }

 private:
  void say_next();
  void on_end(const std::string& ending);
  void fall_silent(const std::string& cause);

  platform::EventLoop& loop_;
  platform::Command program_;
  std::deque<std::string> unsaid_;
  std::unique_ptr<platform::Channel> process_;
  platform::Timer patience_;
  std::string complaint_;
  bool silent_ = false;
};

}  // namespace ajeeb::voice
