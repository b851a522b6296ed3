#pragma once

#include "bridge/host/messages.hpp"
#include "bridge/host/saved_state.hpp"

namespace ajeeb::host {

/// The part of the status that follows from the game and the board's record alone.
[[nodiscard]] Status status_of(const games::Game& game,
                               const std::optional<robot::BoardRecord>& board,
                               const std::string& port);
/// Adds the piece that the arm is moving. `fetched` is true once the claw has closed on it.
void add_carrying(Status& status, const robot::BoardRecord& board, bool fetched);

/// A sentence that says which arm is in use.
[[nodiscard]] std::string describe(const ArmSettings& settings);

/// The status when no bridge is running. Without a `port`, it describes the real board if one has
/// been used, and otherwise the simulated one.
[[nodiscard]] Status saved_status(const SavedState& state, const std::optional<std::string>& port);

}  // namespace ajeeb::host
