// A review as text.
#pragma once

#include "bridge/review/review.hpp"

namespace ajeeb::review {

/// The line that the engine prefers to a marked move.
struct BetterLine {
  std::unique_ptr<games::Game> game;              ///< Starts from the position before the move.
  std::vector<games::ScoreSheet::Entry> entries;  ///< Numbered as in the reviewed game.
};
[[nodiscard]] BetterLine better_line(const games::Kind& kind, const ReviewedMove& move);

/// PGN or PDN with each score as a comment, each mark as a glyph, and better lines as variations.
[[nodiscard]] std::string to_annotated_pgn(const games::Game& game, const Review& review);

/// "White: accuracy 87%, 2 inaccuracies, 1 mistake, 0 blunders", and a line for the other side.
[[nodiscard]] std::string summary(const games::Game& game, const Review& review);
/// A line for each move with a mark, and its better line.
[[nodiscard]] std::vector<std::string> marked_moves(const games::Game& game, const Review& review);

}  // namespace ajeeb::review
