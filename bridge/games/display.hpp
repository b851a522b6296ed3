// How moves, rules and score sheets are shown to people.
#pragma once

#include <boost/describe.hpp>
#include <map>
#include <vector>

#include "bridge/games/layout.hpp"

namespace ajeeb::games {

using Tags = std::map<std::string, std::string>;

/// One move, in every notation that the front ends use.
struct MoveDescription {
  std::string move;               ///< As an engine writes it: "g1f3".
  std::string written;            ///< "Nf3"
  std::string plain;              ///< "g1-f3"
  std::string spoken;             ///< "knight to f3"
  std::vector<std::string> path;  ///< The square that the piece leaves, and each that it lands on.
  std::string other_end;          ///< An alternative last square: in castling, the rook's.
  std::string becomes;            ///< The letter of the piece that the player promotes to.

  bool operator==(const MoveDescription&) const = default;
};
BOOST_DESCRIBE_STRUCT(MoveDescription, (), (move, written, plain, spoken, path, other_end, becomes))

/// A value that a piece may have, and how likely that is from its player's point of view.
struct Guess {
  int value = 0;
  int percent = 0;
};
BOOST_DESCRIBE_STRUCT(Guess, (), (value, percent))
using Guesses = chess::BySquare<std::vector<Guess>>;

/// A paragraph of a game's rules.
struct Rule {
  struct Picture {
    std::string caption;
    /// Each cell is "." or a piece's letter with its label, and spaces separate the cells.
    std::vector<std::string> rows;
  };

  std::string title;
  std::string text;
  std::vector<Picture> pictures;
};
BOOST_DESCRIBE_STRUCT(Rule::Picture, (), (caption, rows))
BOOST_DESCRIBE_STRUCT(Rule, (), (title, text, pictures))

/// A game as it is written down for people. Hidden values are left out until the game is over.
struct ScoreSheet {
  struct Entry {
    int number;
    Side side;
    MoveDescription description;
    std::size_t plies;    ///< The length of the game after this move.
    std::string failure;  ///< "is refused"; empty if it did not fail.
    Side first = Side::white;
    std::string exported;  ///< The notation for files, if it differs from `description`.

    /// "12." or "12..."
    [[nodiscard]] std::string numbering() const {
      return std::to_string(number) + (side == first ? "." : "...");
    }
    /// "12... Nxe5 is refused"
    [[nodiscard]] std::string report() const {
      return numbering() + ' ' + description.written + (failure.empty() ? "" : ' ' + failure);
    }
  };

  Tags tags;
  std::vector<Entry> entries;
};

/// How a game is shown to people, and how their typed moves are read. The console, the page and
/// the PGN writer use this.
class Display {
 public:
  virtual ~Display() = default;

  [[nodiscard]] ScoreSheet score_sheet() const { return score_sheet_after(0); }
  /// Leaves out the first `skipped` entries, which the game must have.
  [[nodiscard]] virtual ScoreSheet score_sheet_after(std::size_t skipped) const = 0;
  [[nodiscard]] virtual std::vector<MoveDescription> describe_legal_moves() const = 0;
  /// Converts a typed move to UCI notation. If it is not a legal move, this throws InputError with
  /// the reason.
  [[nodiscard]] virtual std::string read_move(std::string_view typed) const = 0;

  /// The square of a king that is in check, or none.
  [[nodiscard]] virtual chess::Square checked() const { return chess::Square::none; }
  /// The game's own names for the squares, such as the numbers in checkers.
  [[nodiscard]] virtual Labels square_names() const { return {}; }
  /// A sentence on a restriction that the mover might overlook, such as a compulsory capture.
  [[nodiscard]] virtual std::string constraint() const { return ""; }
  [[nodiscard]] virtual std::vector<Rule> rules() const = 0;

  // In a game with secrets, these return only what the players are allowed to see.
  [[nodiscard]] virtual Labels labels() const { return {}; }
  [[nodiscard]] virtual Guesses guesses() const { return {}; }
};

}  // namespace ajeeb::games
