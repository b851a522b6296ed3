#pragma once

#include <memory>
#include <string>

#include "bridge/games/game.hpp"
#include "engine/hidden/game.hpp"
#include "engine/uci/commands.hpp"

namespace ajeeb::gui {

/// Parses a GUI's `position` and `go` commands, according to the engine options that it has set.
class PositionReader {
 public:
  struct Position {
    std::unique_ptr<games::Game> game;  ///< Null in a variant that the arm does not play.
    std::string command;                ///< The line to send to the engine.
  };

  /// Records an option that the GUI has set. Returns a message for the person, or an empty string.
  std::string note(const uci::OptionChange& change);

  /// Throws InputError.
  [[nodiscard]] Position read_position(text::Words arguments) const;
  [[nodiscard]] uci::Go read_go(text::Words arguments) const;

 private:
  enum class Variant : std::uint8_t { chess, hidden, checkers, other };

  Variant variant_ = Variant::chess;
  chess::Castling castling_ = chess::Castling::orthodox;
  hidden::FailedCapture failed_capture_ = hidden::FailedCapture::attacker_falls;
  bool searches_end_by_themselves_ = false;
};

}  // namespace ajeeb::gui
