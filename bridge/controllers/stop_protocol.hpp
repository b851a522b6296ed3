#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "bridge/platform/scheduler.hpp"

namespace ajeeb::controllers {

struct Controller;
/// The controllers that may be on a port.
using Candidates = std::vector<const Controller*>;

/// How one kind of controller is stopped, and how it confirms the stop. One is made for each stop.
/// It runs on the emergency stop's thread, so it must not wait, log or touch the disk.
class StopProtocol {
 public:
  using Write = std::function<void(std::string_view bytes)>;
  /// What the controller has said. A later value outranks an earlier one.
  enum class Reply : std::uint8_t { nothing, running, stopped };

  virtual ~StopProtocol() = default;

  /// Writes the stop. It is called at once, and then repeatedly until the stop is confirmed.
  /// `elapsed` is the time since the first call.
  virtual void send(platform::Milliseconds elapsed) = 0;
  /// Takes the next bytes from the port. They may begin or end in the middle of a message, and may
  /// come from another kind of controller.
  virtual Reply receive(std::string_view bytes) = 0;
};

}  // namespace ajeeb::controllers
