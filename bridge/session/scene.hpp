#pragma once

#include <boost/describe.hpp>

#include "bridge/session/entries.hpp"
#include "bridge/session/game_settings.hpp"
#include "bridge/session/online.hpp"
#include "engine/uci/options.hpp"

namespace ajeeb::session {

struct Man {
  std::string square;
  std::string letter;  ///< As in a FEN.
  std::string name;    ///< "white queen"
  std::string label;
  std::vector<games::Guess> guesses;

  /// "5 (50%) or 7 (50%)"
  [[nodiscard]] std::string odds() const;
};
BOOST_DESCRIBE_STRUCT(Man, (), (square, letter, name, label, guesses))

/// The game, as far as its players are allowed to see it.
struct View {
  std::string kind;
  std::string title;
  std::string fen;
  std::string start;  ///< The starting placement.
  games::Side to_move = games::Side::white;
  std::vector<Man> men;
  std::string checked;  ///< The square of a king in check.
  Entries entries;
  std::string result;  ///< "white wins by checkmate"; empty until the end.
  std::string score;   ///< "1-0"
  std::vector<games::Rule> rules;
  std::map<std::string, std::string> square_names;  ///< The game's own names, as in checkers.
  std::string constraint;
  std::string opening;                  ///< "B20 Sicilian: wing gambit"
  chess::ByColor<std::string> players;  ///< Their names, with any ratings.
  std::string claimable_draw;

  /// The opening without its code and variation, such as "Sicilian".
  [[nodiscard]] std::string opening_name() const;
  /// Null if the square is empty.
  [[nodiscard]] const Man* man_on(const std::string& square) const;
  [[nodiscard]] std::string name_of_square(const std::string& square) const {
    return square_names.contains(square) ? square_names.at(square) : square;
  }
};
BOOST_DESCRIBE_STRUCT(View, (),
                      (kind, title, fen, start, to_move, men, checked, entries, result, score,
                       rules, square_names, constraint, opening, players, claimable_draw))
[[nodiscard]] View view_of(const games::Game& game, EntryCache& entries);
[[nodiscard]] View view_of(const games::Game& game);

/// Who makes the next move.
enum class Turn : std::uint8_t {
  person,
  engine,  ///< The engine, or an online opponent.
  choice,  ///< A person chooses among the engine's best moves.
  nobody   ///< The game is over, or belongs to a GUI or a replay.
};
BOOST_DESCRIBE_ENUM(Turn, person, engine, choice, nobody)

struct Suggestion {
  games::MoveDescription description;
  // The score from the mover's point of view, if the engine reported one.
  std::optional<int> centipawns;
  std::optional<int> mate;
};
BOOST_DESCRIBE_STRUCT(Suggestion, (), (description, centipawns, mate))

struct Opponent {
  std::string name;  ///< Empty until the engine has started.
  std::string handicap;
  std::optional<uci::Range> elo_range;
  std::string fault;
};
BOOST_DESCRIBE_STRUCT(Opponent, (), (name, handicap, elo_range, fault))

/// A trait of an opponent, as `GameSettings::traits` names it and its choices.
struct TraitOffer {
  std::string name;
  std::vector<std::string> choices;
  std::string usual;
};
BOOST_DESCRIBE_STRUCT(TraitOffer, (), (name, choices, usual))

/// An opponent that people can choose.
struct OpponentChoice {
  std::string engine;              ///< The value for `GameSettings::engine`.
  std::string evaluator;           ///< The value for `GameSettings::evaluator`.
  std::string name;                ///< The name by which people choose it.
  std::string about;               ///< A sentence that describes it.
  std::vector<std::string> kinds;  ///< The games that it plays; Chess960 is "chess960".
  std::optional<uci::Range> elo_range;
  bool is_featured = false;  ///< It is offered before the others.
  std::vector<TraitOffer> traits;
};
BOOST_DESCRIBE_STRUCT(OpponentChoice, (),
                      (engine, evaluator, name, about, kinds, elo_range, is_featured, traits))

/// A move that may be a blunder, which the person is asked to confirm.
struct Warning {
  games::MoveDescription description;
  bool checking = true;  ///< The engine is still checking it, so nobody is asked yet.
  bool made = false;     ///< It has been made on the real board, and is in the game.
};
BOOST_DESCRIBE_STRUCT(Warning, (), (description, checking, made))

/// Everything that the console, the page and the voice know about the game. It holds no secrets.
struct Scene {
  std::uint64_t revision = 0;     ///< Grows with each change of the game.
  std::uint64_t game_number = 0;  ///< Grows with each new game.
  View view;
  games::GameOwner owner = games::GameOwner::replay;
  bool controlled = false;  ///< A GUI or a replay is playing now.
  GameSettings settings;
  Opponent opponent;
  Turn turn = Turn::nobody;
  std::vector<games::MoveDescription> offered;  ///< The moves that a person may make now.
  std::vector<Suggestion> advice;
  bool advising = false;  ///< Advice is on its way.
  bool can_undo = false;
  bool by_hand = false;
  std::vector<OpponentChoice> opponents;
  std::optional<ClockTimes> clocks;
  std::optional<games::Side> draw_offer;  ///< The side that has offered a draw.
  bool draw_declined = false;
  std::optional<Warning> warning;
  std::optional<OnlineSummary> online;
  Lobby lobby;
  std::optional<ClockTimes> first_move;  ///< See `OnlineGame::first_move`.
  std::string weighing;               ///< What decided the engine's latest move, in its own words.
  std::vector<std::string> refusals;  ///< Its sentences on captures that it was not allowed.
  std::optional<int> next_level;      ///< Under "Match me", once the game has a result.
  /// In a message, the view lacks this many of its first entries, which the receiver already has.
  std::size_t entries_left_out = 0;

  /// The scene as a message for a receiver that already has its first `count` entries.
  [[nodiscard]] Scene without_first_entries(std::size_t count) const;
  /// Makes such a message whole again, from the receiver's previous scene.
  void restore_entries(const Scene& before);

  /// Whether an online game is running, so that nobody may be given any help.
  [[nodiscard]] bool forbids_help() const { return online && !online->over; }
  /// The seconds that the person had left for a first move online, when the scene was made.
  [[nodiscard]] std::optional<std::int64_t> seconds_for_first_move() const;
  [[nodiscard]] bool asks_if_sure() const { return warning && !warning->checking; }
  /// Whether a person here has an offer to answer.
  [[nodiscard]] bool is_offered_draw() const {
    return draw_offer && name_of(*draw_offer) != settings.people;
  }

  /// The moves on offer that begin with these squares, and then `next` if it is given.
  [[nodiscard]] std::vector<games::MoveDescription> moves_along(std::vector<std::string> path,
                                                                const std::string& next = "") const;
};
BOOST_DESCRIBE_STRUCT(Scene, (),
                      (revision, game_number, view, owner, controlled, settings, opponent, turn,
                       offered, advice, advising, can_undo, by_hand, opponents, clocks, draw_offer,
                       draw_declined, warning, online, lobby, first_move, weighing, refusals,
                       next_level, entries_left_out))

/// What has happened between two scenes.
struct SceneChange {
  bool rewritten = false;     ///< Moves were taken back, or it is another game.
  std::vector<Entry> played;  ///< Otherwise, the moves that are new.
  bool ended = false;
  bool advised = false;
  bool warned = false;
  bool offered_draw = false;
  bool may_claim = false;
  bool first_move_due = false;  ///< The countdown for a first move has begun, or is nearly over.
  bool named_opening = false;   ///< The opening has a new name, not just a new variation.
};
[[nodiscard]] SceneChange find_scene_change(const Scene& before, const Scene& after);

}  // namespace ajeeb::session
