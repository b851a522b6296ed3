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

/// "name", "name:80" or "[::1]:80".
[[nodiscard]] std::optional<Authority> parse_authority(std::string_view text);

/// Returns at once. What is written waits for the connection, and a failure to make it is its end.
[[nodiscard]] std::unique_ptr<platform::Channel> dial(platform::EventLoop& loop,
                                                      const std::string& host, std::uint16_t port,
                                                      platform::Receiver receiver);

}  // namespace ajeeb::net
