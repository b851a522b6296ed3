#pragma once

#include <boost/describe.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bridge/games/display.hpp"
#include "bridge/games/layout.hpp"
#include "engine/chess/rng.hpp"
#include "engine/pgn/main_line.hpp"
#include "engine/text/errors.hpp"
#include "engine/uci/commands.hpp"

namespace ajeeb::games {

/// A kind of game, such as chess or checkers.
struct Kind {
  std::string name;
  std::string title;
  std::string rule_tag;            ///< The tag of a rule that players can choose, if any.
  std::vector<std::string> rules;  ///< That rule's values. The first is the default.
  bool dealt = false;              ///< Whether a game begins with a secret deal.
  Side first = Side::white;        ///< Moves first, and comes first in a score such as 1-0.
  std::string format = "pgn";      ///< The extension of its files.
  std::string letters = "KQRBNP";  ///< The letters of White's pieces.
  bool guided = false;             ///< Players are shown which pieces can move.
};
BOOST_DESCRIBE_STRUCT(Kind, (),
                      (name, title, rule_tag, rules, dealt, first, format, letters, guided))
[[nodiscard]] const std::vector<Kind>& kinds();
/// Throws InputError if there is no such kind.
[[nodiscard]] const Kind& kind_named(std::string_view name);

using pgn::most_plies;
using pgn::too_long_a_game;

/// In a game with secrets, the sides that people play: one of `people_names`.
inline constexpr const char* people_tag = "People";
inline constexpr std::array<std::string_view, 3> people_names = {"white", "black", "both"};

/// An ending that does not follow from the moves, such as a resignation.
struct Ending {
  enum class Reason : std::uint8_t {
    resignation,
    agreement,
    time,
    abandonment,
    claim,
    abort,
    ruling
  };
  static constexpr std::array<std::string_view, 7> reason_names = {
      "resignation", "agreement", "time forfeit",       "abandonment",
      "claim",       "abort",     "the server's ruling"};

  Reason reason = Reason::resignation;
  std::optional<Side> winner;  ///< Empty for a draw.

  [[nodiscard]] static Ending resignation_of(Side side) { return {Reason::resignation, ~side}; }
  bool operator==(const Ending&) const = default;
};
BOOST_DESCRIBE_ENUM(Ending::Reason, resignation, agreement, time, abandonment, claim, abort, ruling)
BOOST_DESCRIBE_STRUCT(Ending, (), (reason, winner))

/// A game as text, secrets included, from which `make_game` builds it again.
struct GameRecord {
  std::string kind = "chess";
  std::string start;               ///< A FEN; empty for the usual start.
  std::vector<std::string> moves;  ///< As UCI writes them, with '?' after one that failed.
  Tags tags;                       ///< Anything else that this kind of game needs.
  std::optional<Ending> ending;
  Tags roster;  ///< See `Game::roster`.
  bool draws_are_claimed = false;

  bool operator==(const GameRecord&) const = default;
};
BOOST_DESCRIBE_STRUCT(GameRecord, (), (kind, start, moves, tags, ending, roster, draws_are_claimed))

/// A position, as far as a board can show it.
struct Snapshot {
  Layout layout;
  Side to_move;

  bool operator==(const Snapshot&) const = default;
};

struct Result {
  std::optional<Side> winner;
  std::string_view cause;  ///< Empty if the result is known only from a file.
  bool both_lose = false;
  bool may_be_claimed = false;  ///< It is a draw that the players need not claim.
  bool aborted = false;

  /// For example, "white wins by checkmate".
  [[nodiscard]] std::string text() const;
  /// "1-0"
  [[nodiscard]] std::string score(Side first) const;
};

/// A legal move whose outcome depends on hidden values that the bridge does not know.
class Undecided : public InputError {
 public:
  using InputError::InputError;
};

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

/// The rules and history of one game, which is all that `CurrentGame` and the arm need. What only
/// people need is in `display`, and what only engines need is in `uci_notation`.
class Game {
 public:
  virtual ~Game() = default;
  [[nodiscard]] virtual std::unique_ptr<Game> clone() const = 0;

  [[nodiscard]] virtual const Kind& kind() const = 0;
  [[nodiscard]] virtual const Display& display() const = 0;
  [[nodiscard]] virtual const UciNotation& uci_notation() const = 0;
  /// Whether its players know different things.
  [[nodiscard]] virtual bool has_secrets() const { return false; }
  /// Whether its starting position needs the castling rules of Chess960.
  [[nodiscard]] virtual bool is_chess960() const { return false; }

  /// A move that is refused does not count as a ply.
  [[nodiscard]] virtual std::size_t plies() const = 0;
  /// The position after `ply` plies.
  [[nodiscard]] virtual Snapshot snapshot(std::size_t ply) const = 0;
  [[nodiscard]] Snapshot now() const { return snapshot(plies()); }
  [[nodiscard]] virtual std::string fen() const = 0;
  [[nodiscard]] GameRecord record() const;
  /// The latest move in words, such as "12... Nxe5". It is empty if there is none.
  [[nodiscard]] std::string last_move() const;
  /// Whether that move had an effect that its player did not intend, as a failed capture can.
  [[nodiscard]] virtual bool last_move_miscarried() const { return false; }

  /// Empty until the game is over. A claimable draw ends the game at once, unless
  /// `leave_draws_to_claim` has left the claim to the players.
  [[nodiscard]] std::optional<Result> result() const;
  /// "1-0", or "*" if there is no result.
  [[nodiscard]] std::string score() const;
  void leave_draws_to_claim(bool leave) { draws_are_claimed_ = leave; }
  /// The cause of a draw that a player may claim now; empty if there is none.
  [[nodiscard]] std::string_view claimable_draw() const;
  /// Whether the result comes only from the roster's Result tag.
  [[nodiscard]] bool result_is_recorded() const;

  /// The PGN tags that say who played, where and when. They include Result if a file gave one that
  /// does not follow from the moves. A move or a takeback removes that tag.
  [[nodiscard]] const Tags& roster() const { return roster_; }
  /// Keeps only the tags that `roster_in` does.
  void set_roster(const Tags& tags);

  [[nodiscard]] virtual std::vector<std::string> legal_moves() const = 0;
  /// Accepts any of the game's notations. Throws InputError, and then leaves the game unchanged.
  void play(std::string_view move);
  /// Like `play`, but for a recorded move, whose success or failure is already known.
  void restore(std::string_view move, bool failed);
  void end(Ending ending) { ending_ = ending; }
  [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
  /// Takes back the ending or the recorded result, or else one ply.
  void undo();

 private:
  [[nodiscard]] virtual GameRecord record_of_play() const = 0;
  [[nodiscard]] virtual std::optional<Result> result_of_play() const = 0;
  virtual void play_move(std::string_view move) = 0;
  virtual void restore_move(std::string_view move, bool failed);
  virtual void take_back_ply() = 0;
  /// Is called after a takeback, which may have told a player something about hidden values.
  virtual void note_assistance() {}

  std::optional<Ending> ending_;
  Tags roster_;
  bool draws_are_claimed_ = false;
};

/// Throws InputError.
[[nodiscard]] std::unique_ptr<Game> make_game(const GameRecord& record);

/// The game after the first `count` moves of its record, with no roster and no ending.
[[nodiscard]] std::unique_ptr<Game> first_moves(const Game& game, std::size_t count);

/// Plays moves that are in the notation of a `GameRecord`. Throws InputError.
void play_recorded(Game& game, const std::vector<std::string>& moves);

/// Prepares a game from a file so that `people` can continue it. Hidden values that the file lacks
/// are dealt again, in a way that is consistent with its moves. Throws InputError.
[[nodiscard]] std::unique_ptr<Game> take_up_game(GameRecord record, const std::string& people,
                                                 chess::Rng& rng);

/// Begins a game with the kind, starting position and rules of `terms`, and deals any hidden
/// values. Throws InputError.
[[nodiscard]] std::unique_ptr<Game> begin_game(const GameRecord& terms, chess::Rng& rng);

/// The ending when the side to move runs out of time. It loses, but the game is drawn if the other
/// side could not win by any series of legal moves (FIDE Laws, article 6.9).
[[nodiscard]] Ending time_forfeit(const Game& game);

}  // namespace ajeeb::games
