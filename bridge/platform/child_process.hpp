#pragma once

#include <array>

#include "bridge/platform/channel.hpp"
#include "bridge/platform/command.hpp"
#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

/// Environment variables that hold the bridge's secrets. Child processes do not inherit them.
inline constexpr std::array<std::string_view, 1> secret_variables = {"LICHESS_TOKEN"};

/// Where a program's standard error goes.
enum class Errors : bool { inherited, with_output };

/// Starts a program with the channel as its standard input and output. It inherits no open file but
/// its three standard streams, and is killed when the channel is destroyed or this process dies.
/// The receiver's `on_end` is told how it ended, as in "exited with status 1". `loop` must be the
/// main one, which receives signals. Throws std::runtime_error.
[[nodiscard]] std::unique_ptr<Channel> spawn(EventLoop& loop, const Command& command,
                                             Receiver receiver, Errors errors = Errors::inherited);

/// Returns an Opener that starts a new process at each call.
[[nodiscard]] inline Opener spawner(EventLoop& loop, const Command& command) {
  return [&loop, command](Receiver receiver) { return spawn(loop, command, std::move(receiver)); };
}

}  // namespace ajeeb::platform
