#pragma once

#include "bridge/games/descriptions.hpp"

namespace ajeeb::games {

/// What the console, the page and the written record need of a game: how it is shown to people, and
/// how they write its moves.
class Display {
 public:
  virtual ~Display() = default;

  [[nodiscard]] virtual ScoreSheet score_sheet() const = 0;
  [[nodiscard]] virtual std::vector<MoveDescription> describe_legal_moves() const = 0;
  /// The legal move that a person means by `typed`, as an engine writes it. Throws InputError with
  /// the reason that there is none.
  [[nodiscard]] virtual std::string read_move(std::string_view typed) const = 0;

  /// The square of a king that is in check, or none.
  [[nodiscard]] virtual chess::Square checked() const { return chess::Square::none; }
  /// What its moves call the squares, where that is not "e4".
  [[nodiscard]] virtual Labels square_names() const { return {}; }
  /// What narrows the mover's choice, if they might not see it.
  [[nodiscard]] virtual std::string constraint() const { return ""; }
  [[nodiscard]] virtual std::vector<Rule> rules() const = 0;

  // In a game with secrets, these give only what the people at the table may see.
  [[nodiscard]] virtual Labels labels() const { return {}; }
  [[nodiscard]] virtual Guesses guesses() const { return {}; }
};

}  // namespace ajeeb::games
