// The requests that the console and the page send to the `GameSession`.
#pragma once

#include <boost/describe.hpp>
#include <variant>

#include "bridge/session/game_settings.hpp"

namespace ajeeb::session {

/// The `revision` of the scene that the person saw. The request is refused if the game has changed
/// since.
using SeenRevision = std::optional<std::uint64_t>;

/// Asks only to be sent the scenes.
struct FollowScene {};

/// Starts the engine, so that the scene can say what it offers. It also clears a fault.
struct StartEngine {};

/// Joins the current game, as a page does.
struct JoinGame {};

/// Resumes or begins the game that `options` describe, and keeps GUIs from taking control.
struct OpenConsole {
  GameOptions options;
  PlayOptions play_options;
};
BOOST_DESCRIBE_STRUCT(OpenConsole, (), (options, play_options))

struct NewGame {
  GameOptions options;
  SeenRevision revision;
};
BOOST_DESCRIBE_STRUCT(NewGame, (), (options, revision))

struct LoadGame {
  games::GameRecord game;
  GameOptions options;
};
BOOST_DESCRIBE_STRUCT(LoadGame, (), (game, options))

struct PlayMove {
  std::string move;  ///< As it was typed.
  SeenRevision revision;
};
BOOST_DESCRIBE_STRUCT(PlayMove, (), (move, revision))

/// The answer to "are you sure?" about a move.
struct AnswerWarning {
  bool is_sure = false;
};
BOOST_DESCRIBE_STRUCT(AnswerWarning, (), (is_sure))

/// Offers, accepts or claims a draw, or else declines an offer.
struct Draw {
  bool wanted = true;
  /// Keeps an acceptance from turning into an offer, if the other side's offer has just lapsed.
  SeenRevision revision;
  /// Marks this as an offer, so that repeating it on a shared screen does not accept it.
  bool is_offer = false;
};
BOOST_DESCRIBE_STRUCT(Draw, (), (wanted, revision, is_offer))

struct Undo {
  SeenRevision revision;
};
BOOST_DESCRIBE_STRUCT(Undo, (), (revision))

struct Redo {};

struct Resign {
  /// If it is not given, the person's side resigns, or with two people the side to move.
  std::optional<games::Side> side;
  /// The request is refused if another game has begun. Moves made meanwhile do not matter.
  std::optional<std::uint64_t> game_number;
};
BOOST_DESCRIBE_STRUCT(Resign, (), (side, game_number))

struct Advise {};

/// Says whether people move their own pieces on the real board.
struct SetOwnPieces {
  bool by_hand = false;
};
BOOST_DESCRIBE_STRUCT(SetOwnPieces, (), (by_hand))

/// Asks for the game as PGN or PDN.
struct ExportGame {};

using Request =
    std::variant<FollowScene, StartEngine, JoinGame, OpenConsole, NewGame, LoadGame, PlayMove, Undo,
                 Redo, Resign, Advise, SetOwnPieces, ExportGame, AnswerWarning, Draw>;

}  // namespace ajeeb::session
