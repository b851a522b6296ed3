#pragma once

#include "bridge/host/messages.hpp"

namespace ajeeb::voice {

// The sentences to speak when the game, or the state of the arm, has changed.
[[nodiscard]] std::vector<std::string> narrate(const session::Scene& before,
                                               const session::Scene& after);
[[nodiscard]] std::vector<std::string> narrate(const host::Status& before,
                                               const host::Status& after);

}  // namespace ajeeb::voice
