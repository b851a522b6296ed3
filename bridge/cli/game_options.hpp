#pragma once

#include "bridge/cli/context.hpp"

namespace ajeeb::cli {

/// Throws UsageError or InputError.
[[nodiscard]] std::optional<session::TimeControl> read_clock(const CommandLine& line,
                                                             const std::string& option);

/// What the options of `play` or `serve` ask of the game and the engine. Throws UsageError or
/// InputError.
[[nodiscard]] session::OpenConsole read_session_options(const Context& context);

/// Has the table start its engine, and waits for it. Throws std::runtime_error.
void await_engine(host::Client& client);

}  // namespace ajeeb::cli
