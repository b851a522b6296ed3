// What the `play` command shares with `serve` and `lichess`.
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

/// Gives the host the Lichess account, if there is a token. A failure is only a warning, since the
/// command is useful without Lichess.
void offer_lichess(const Context& context, host::Client& client);

/// Runs `play`, with speech if --speak is on. Unless that is interrupted, it then leaves the game
/// and waits for the arm and the speech to finish. Returns the exit status.
int play_and_leave(Context& context, host::Client& client, const std::function<void()>& play);

}  // namespace ajeeb::cli
