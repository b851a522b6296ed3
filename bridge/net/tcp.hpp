#pragma once

#include <cstdint>
#include <optional>

#include "bridge/platform/channel.hpp"
#include "bridge/platform/event_loop.hpp"

namespace ajeeb::net {

struct Authority {
  std::string name;  ///< Without the brackets of an IPv6 address.
  std::optional<std::uint16_t> port;
};

/// Parses "name", "name:80" or "[::1]:80".
[[nodiscard]] std::optional<Authority> parse_authority(std::string_view text);

/// Connects without blocking. Writes are queued until the connection is made, and a failure to
/// connect is reported to the receiver as the end of the channel.
[[nodiscard]] std::unique_ptr<platform::Channel> dial(platform::EventLoop& loop,
                                                      const std::string& host, std::uint16_t port,
                                                      platform::Receiver receiver);

}  // namespace ajeeb::net
