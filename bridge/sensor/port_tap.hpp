#pragma once

#include <optional>

#include "bridge/platform/channel.hpp"

namespace ajeeb::sensor {

/// Lets a reed board share the arm's serial port. The arm opens and closes it, and both receive
/// all that it sends. It must outlive the channels of both.
class PortTap {
 public:
  /// Returns the opener that the arm uses instead of `open`.
  [[nodiscard]] platform::ByteOpener wrap(platform::ByteOpener open);
  /// Returns the sensor's opener. What the sensor writes is dropped until the firmware is running.
  [[nodiscard]] platform::ByteOpener tap();

 private:
  class ArmChannel;
  class TapChannel;

  platform::Channel* port_ = nullptr;
  bool heard_ = false;  ///< The firmware has sent a line since the port was opened.
  std::optional<platform::ByteReceiver> tap_;
};

}  // namespace ajeeb::sensor
