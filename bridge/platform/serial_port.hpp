#pragma once

#include "bridge/platform/channel.hpp"
#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

/// Opens a serial device raw, 8N1, for this process alone. Throws std::runtime_error with the cause
/// and, where there is one, the cure.
[[nodiscard]] std::unique_ptr<Channel> open_serial_port(EventLoop& loop, const std::string& device,
                                                        unsigned baud_rate, Receiver receiver);

}  // namespace ajeeb::platform
