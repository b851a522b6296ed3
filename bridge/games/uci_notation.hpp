#pragma once

#include "engine/uci/commands.hpp"

namespace ajeeb::games {

/// How a game is described to a UCI engine.
class UciNotation {
 public:
  virtual ~UciNotation() = default;

  /// The options that the engine needs for this game.
  [[nodiscard]] virtual std::vector<uci::OptionChange> engine_options() const { return {}; }
  /// The `position` line, with only what the side to move may know.
  [[nodiscard]] virtual std::string engine_position() const = 0;
  /// Throws InputError unless `move` is written as an engine must write it, and is legal.
  virtual void check_engine_move(std::string_view move) const = 0;
};

}  // namespace ajeeb::games
