// How a game is put before people.
#pragma once

#include <boost/describe.hpp>
#include <map>
#include <vector>

#include "bridge/games/layout.hpp"

namespace ajeeb::games {

using Tags = std::map<std::string, std::string>;

/// One move, in each of the ways that people meet it.
struct MoveDescription {
  std::string move;               ///< As an engine writes it: "g1f3".
  std::string written;            ///< "Nf3"
  std::string plain;              ///< "g1-f3"
  std::string spoken;             ///< "knight to f3"
  std::vector<std::string> path;  ///< The square that the piece leaves, and each that it lands on.
  std::string other_end;  ///< Another square that means its last, as the rook's in castling.
  std::string becomes;    ///< The letter of the piece that the player promotes to.

  bool operator==(const MoveDescription&) const = default;
};
BOOST_DESCRIBE_STRUCT(MoveDescription, (), (move, written, plain, spoken, path, other_end, becomes))

/// A value that a piece may have, as its player can work out.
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
    /// Each cell is "." or a piece's letter with its label, and spaces stand between them.
    std::vector<std::string> rows;
  };

  std::string title;
  std::string text;
  std::vector<Picture> pictures;
};
BOOST_DESCRIBE_STRUCT(Rule::Picture, (), (caption, rows))
BOOST_DESCRIBE_STRUCT(Rule, (), (title, text, pictures))

/// A game as it is written down for people. It keeps the secrets of a game that is not over.
struct ScoreSheet {
  struct Entry {
    int number;
    Side side;
    MoveDescription description;
    std::size_t plies;    ///< Of the game, once it was made.
    std::string failure;  ///< "is refused"; empty if it did not fail.
    Side first = Side::white;
    std::string exported;  ///< How a file has the move; empty if `description` has the same.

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

}  // namespace ajeeb::games
