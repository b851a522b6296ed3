#pragma once

#include "bridge/session/lineup.hpp"

namespace ajeeb::session {

enum class Action : std::uint8_t {
  look,     ///< Only to be sent the scenes.
  prepare,  ///< Starts the engine, so that the scene can say what it offers. Also after a fault.
  attend,   ///< Sits down at whatever is on the table, as a page does.
  sit,  ///< Resumes or begins the game of `game_options`, as the console does, and keeps GUIs away.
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

/// What a person asks of the session.
struct Order {
  Action action = Action::look;
  std::string move;  ///< For `play`, as it was typed.
  /// Of the scene that the person saw. The order is refused if the game has changed since.
  std::optional<std::uint64_t> revision;
  GameOptions game_options;  ///< For `sit`, `begin`, `load` and `hands`.
  PlayOptions play_options;  ///< For `sit`.
  games::GameRecord game;    ///< For `load`.
  /// As `revision`, for an order that holds whatever moves have been made since.
  std::optional<std::uint64_t> game_number;
  /// For `resign`. Unless it is given, the person's side, or with two people the side to move.
  std::optional<games::Side> side;
};

}  // namespace ajeeb::session
