#pragma once

#include "bridge/host/messages.hpp"
#include "bridge/host/saved_state.hpp"

namespace ajeeb::host {

/// What the game and a board's record tell, with no arm at hand.
[[nodiscard]] Status status_of(const games::Game& game,
                               const std::optional<robot::BoardRecord>& board,
                               const std::string& port);
/// For a running arm, whose claw may have `fetched` its piece.
void add_carrying(Status& status, const robot::BoardRecord& board, bool fetched);

/// Which arm this is, in a sentence.
[[nodiscard]] std::string describe(const ArmSettings& settings);

/// The status of a table that nobody hosts. With no `port`, it is that of the real board if one has
/// been used.
[[nodiscard]] Status saved_status(const SavedState& state, const std::optional<std::string>& port);

}  // namespace ajeeb::host
