#pragma once

#include "bridge/arm/board_record.hpp"
#include "bridge/table/table.hpp"

namespace ajeeb::host {

/// All that outlasts the process; docs/files.md gives its format.
struct SavedState {
  table::GameRecord game;
  table::Seat owner = table::Seat::replay;
  /// Each is absent until its kind of arm has been used.
  std::optional<arm::BoardRecord> real_board;
  std::optional<arm::BoardRecord> simulated_board;

  bool operator==(const SavedState&) const = default;
};

[[nodiscard]] std::string to_json(const SavedState& state);
/// Throws InputError.
[[nodiscard]] SavedState parse_saved_state(std::string_view text);

}  // namespace ajeeb::host
