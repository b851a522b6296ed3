#pragma once

#include <optional>

#include "engine/search/history.hpp"

namespace ajeeb::search {

[[nodiscard]] inline bool is_quiet(const chess::Position& position, chess::Move move) {
  return !position.is_capture(move) && move.kind() != chess::Move::Kind::promotion;
}

/// Hands out moves, the likeliest to cause a cutoff first: the table's move, captures by victim and
/// then by attacker, killers, and the rest by their history.
class MovePicker {
 public:
  enum class Scope : std::uint8_t { all, tactical };

  MovePicker(const chess::Position& position, Scope scope, chess::Move table_move,
             const History& history, int ply);

  [[nodiscard]] bool empty() const { return moves_.empty(); }
  [[nodiscard]] std::optional<chess::Move> next();

 private:
  chess::MoveList moves_;
  std::array<int, chess::MoveList::capacity> priorities_;
  std::size_t taken_ = 0;
};

}  // namespace ajeeb::search
