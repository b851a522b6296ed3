#pragma once

#include "bridge/sensor/contact_board.hpp"

namespace ajeeb::sensor {

/// Reed switches or Hall sensors, which our firmware scans. docs/protocol.md has the lines.
class ReedBoard final : public ContactBoard {
 public:
  /// `open` gives the firmware's lines. It is tried again whenever it fails.
  ReedBoard(platform::Scheduler& scheduler, platform::Opener open, Listener listener);

 private:
  void poll();
  void on_line(const std::string& line);

  platform::Opener open_;
  platform::Timer polling_;
  std::unique_ptr<platform::Channel> channel_;
};

}  // namespace ajeeb::sensor
