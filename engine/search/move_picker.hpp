#pragma once

#include <optional>

#include "engine/search/history.hpp"

namespace ajeeb::search {

/// Hands out moves, the likeliest to cause a cutoff first: the table's move, tactical moves that do
/// not lose material, the killer, quiet moves by their history, and the other tactical moves. A
/// stage is scored only when it is reached.
class MovePicker {
 public:
  enum class Scope : std::uint8_t { all, sound_tactical };

  /// Without `exchanges_are_certain`, no capture counts as losing.
  MovePicker(const chess::Position& position, Scope scope, chess::Move table_move, History& history,
             int ply, bool exchanges_are_certain);

  [[nodiscard]] bool empty() const { return moves_.empty(); }
  [[nodiscard]] std::optional<chess::Move> next();
  void skip_quiets() { wants_quiets_ = false; }

 private:
  enum class Stage : std::uint8_t { table_move, sort_out, tactical, quiet, unsound };

  /// Puts the tactical moves before the quiet ones, and scores the former.
  void sort_out();
  std::optional<chess::Move> next_sound_tactical();
  void score_quiets();
  /// Takes the best of those from `taken_` to `end`.
  chess::Move take_best(std::size_t end);

  const chess::Position& position_;
  History& history_;
  chess::Move table_move_;
  int ply_;
  Scope scope_;
  bool exchanges_are_certain_;
  bool wants_quiets_ = true;
  Stage stage_ = Stage::table_move;

  // Unsound moves are put back at the front, where the moves have been taken.
  chess::MoveList moves_;
  std::array<int, chess::MoveList::capacity> priorities_;
  std::size_t taken_ = 0;
  std::size_t tactical_end_ = 0;
  std::size_t unsound_end_ = 0;
  std::size_t unsound_taken_ = 0;
};

}  // namespace ajeeb::search
