#pragma once

#include "bridge/cli/context.hpp"

namespace ajeeb::cli {

/// Gives the host the Lichess account, if there is a token. A failure is only a warning, since the
/// command is useful without Lichess.
void offer_lichess(const Context& context, host::Client& client);

}  // namespace ajeeb::cli
