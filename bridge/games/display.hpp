#pragma once

#include "bridge/games/descriptions.hpp"

namespace ajeeb::games {

/// How a game is shown to people, and how their typed moves are read. The console, the page and
/// the PGN writer use this.
class Display {
 public:
  virtual ~Display() = default;

  [[nodiscard]] virtual ScoreSheet score_sheet() const = 0;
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
