#pragma once

#include "bridge/match/lineup.hpp"

namespace ajeeb::match {

enum class Action : std::uint8_t {
  look,     ///< Only to be sent the scenes.
  prepare,  ///< Starts the engine, so that the scene can say what it offers. Also after a fault.
  attend,   ///< Sits down at whatever is on the table, as a page does.
  sit,      ///< Resumes or begins the game of `wish`, as the console does, and keeps GUIs away.
  begin,
  load,
  play,
  undo,
  redo,
  resign,
  advise,
  hands,
  pgn
};

/// What a person asks of the match.
struct Order {
  Action action = Action::look;
  std::string move;  ///< For `play`, as it was typed.
  /// Of the scene that the person saw. The order is refused if the game has changed since.
  std::optional<std::uint64_t> revision;
  Wish wish;               ///< For `sit`, `begin`, `load` and `hands`.
  Tuning tuning;           ///< For `sit`.
  table::GameRecord game;  ///< For `load`.
  /// As `revision`, for an order that holds whatever moves have been made since.
  std::optional<std::uint64_t> game_number;
  /// For `resign`. Unless it is given, the person's side, or with two people the side to move.
  std::optional<table::Side> side;
};

}  // namespace ajeeb::match
