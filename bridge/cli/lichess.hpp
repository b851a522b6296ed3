#pragma once

#include "bridge/cli/context.hpp"

namespace ajeeb::cli {

/// Lets the table reach Lichess, if a token has been given. Whatever keeps it from that is only a
/// warning, since the command has other uses.
void offer_lichess(const Context& context, host::Client& client);

}  // namespace ajeeb::cli
