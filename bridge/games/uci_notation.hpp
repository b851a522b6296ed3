#pragma once

#include "engine/uci/commands.hpp"

namespace ajeeb::games {

/// What is needed to have a UCI engine play a game.
class UciNotation {
 public:
  virtual ~UciNotation() = default;

  /// What the engine must be set to.
  [[nodiscard]] virtual std::vector<uci::OptionChange> engine_options() const { return {}; }
  /// The `position` line, with only what the side to move may know.
  [[nodiscard]] virtual std::string engine_position() const = 0;
  /// Throws InputError unless `move` is written as an engine must write it, and is legal.
  virtual void check_engine_move(std::string_view move) const = 0;
};

}  // namespace ajeeb::games
