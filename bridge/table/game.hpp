#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/chess/dice.hpp"
#include "engine/chess/types.hpp"
#include "engine/text/errors.hpp"
#include "engine/uci/commands.hpp"

namespace ajeeb::table {

using Side = chess::Color;

/// What stands on each square of a board.
using Layout = chess::Placement;

/// What is written on each piece, if anything.
using Labels = chess::BySquare<std::string>;

[[nodiscard]] Layout initial_layout();
/// The first field of a FEN, with at most the 32 men of a set. Throws InputError.
[[nodiscard]] Layout parse_layout(std::string_view field);

inline constexpr std::array<std::string_view, 2> game_names = {"chess", "hidden"};

using Tags = std::map<std::string, std::string>;

/// In a game with secrets, the sides that people play: one of `people_names`.
inline constexpr const char* people_tag = "People";
inline constexpr std::array<std::string_view, 3> people_names = {"white", "black", "both"};

/// A game as text, secrets included, from which `make_game` builds it again.
struct GameRecord {
  std::string kind = "chess";
  std::string start;               ///< A FEN; empty for the usual start.
  std::vector<std::string> moves;  ///< As UCI writes them, with '?' after one that failed.
  Tags tags;                       ///< Whatever else its kind needs.

  bool operator==(const GameRecord&) const = default;
};

/// A game as it is written down for people. It keeps the secrets of a game that is not over.
struct ScoreSheet {
  struct Entry {
    int number;
    Side side;
    std::string move;
    bool failed = false;

    /// "12." or "12..."
    [[nodiscard]] std::string numbering() const {
      return std::to_string(number) + (side == Side::white ? "." : "...");
    }
  };

  Tags tags;
  std::vector<Entry> entries;
};

/// A position, as far as a board can show it.
struct Snapshot {
  Layout layout;
  Side to_move;

  bool operator==(const Snapshot&) const = default;
};

struct Result {
  std::optional<Side> winner;
  std::string_view cause;

  /// "white wins by checkmate"
  [[nodiscard]] std::string text() const {
    return (winner ? name_of(*winner) + " wins" : "a draw") + " by " + std::string(cause);
  }
};

/// A legal move whose outcome depends on secrets that this table does not hold.
class Undecided : public InputError {
 public:
  using InputError::InputError;
};

/// The rules and history of one game. Seats and mirrors know a game only through this.
class Game {
 public:
  virtual ~Game() = default;
  [[nodiscard]] virtual std::unique_ptr<Game> clone() const = 0;

  /// A move that is refused makes none.
  [[nodiscard]] virtual std::size_t plies() const = 0;
  /// The position after `ply` plies.
  [[nodiscard]] virtual Snapshot snapshot(std::size_t ply) const = 0;
  [[nodiscard]] Snapshot now() const { return snapshot(plies()); }
  /// Those that the people at the table may see.
  [[nodiscard]] virtual Labels labels() const { return {}; }
  [[nodiscard]] virtual std::string fen() const = 0;
  [[nodiscard]] virtual GameRecord record() const = 0;
  [[nodiscard]] virtual ScoreSheet score_sheet() const = 0;
  /// The latest move as people write it, with its number: "12... Nxe5".
  [[nodiscard]] virtual std::string last_move() const = 0;
  /// Whether it changed the board in another way than its player meant.
  [[nodiscard]] virtual bool last_move_miscarried() const { return false; }
  /// If the game is over, or a draw can be claimed.
  [[nodiscard]] virtual std::optional<Result> result() const = 0;

  /// What an engine must be set to, to play this game.
  [[nodiscard]] virtual std::vector<uci::OptionChange> engine_options() const { return {}; }
  /// The `position` line, with only what the side to move may know.
  [[nodiscard]] virtual std::string engine_position() const = 0;
  /// Throws InputError unless `move` is written as an engine must write it, and is legal.
  virtual void check_engine_move(std::string_view move) const = 0;

  [[nodiscard]] virtual std::vector<std::string> legal_moves() const = 0;
  /// Takes any of the game's notations. Throws InputError, and is then unchanged.
  virtual void play(std::string_view move) = 0;
  /// The same, for a move from a record, which says how it went.
  virtual void restore(std::string_view move, bool failed);
  virtual void undo() = 0;
};

/// Throws InputError.
[[nodiscard]] std::unique_ptr<Game> make_game(const GameRecord& record);

/// A new game of the kind, start and rules of `terms`, with anything that is dealt dealt afresh.
/// Throws InputError.
[[nodiscard]] std::unique_ptr<Game> begin_game(const GameRecord& terms, chess::Dice& dice);

}  // namespace ajeeb::table
