#pragma once

#include "bridge/cli/context.hpp"

namespace ajeeb::cli {

/// Throws UsageError or InputError.
[[nodiscard]] std::optional<session::TimeControl> read_clock(const CommandLine& line,
                                                             const std::string& option);

/// Reads the options of `play` or `serve` that concern the game and the engine. Throws UsageError
/// or InputError.
[[nodiscard]] session::OpenConsole read_session_options(const Context& context);

/// Asks the host to start its engine, and waits until that is ready. Throws std::runtime_error.
void await_engine(host::Client& client);

}  // namespace ajeeb::cli
