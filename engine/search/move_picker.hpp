#pragma once

#include <optional>

#include "engine/search/history.hpp"

namespace ajeeb::search {

/// Staged move ordering: the TT move, captures and promotions that pass SEE, the killer, quiet
/// moves by history, and then the bad captures. A stage is scored only when it is reached.
class MovePicker {
 public:
  enum class Scope : std::uint8_t { all, good_tactical };

  /// Without `exchanges_are_certain`, no capture counts as losing.
  MovePicker(const chess::Position& position, Scope scope, chess::Move tt_move,
             MoveHistory& history, int ply, bool exchanges_are_certain);

  [[nodiscard]] bool empty() const { return moves_.empty(); }
  [[nodiscard]] std::optional<chess::Move> next();
  void skip_quiets() { wants_quiets_ = false; }

 private:
  enum class Stage : std::uint8_t { tt_move, score_tactical, tactical, quiet, bad_tactical };

  /// Puts the tactical moves before the quiet ones, and scores the former.
  void score_tactical();
  std::optional<chess::Move> next_good_tactical();
  void score_quiets();
  /// Takes the best of those from `taken_` to `end`.
  chess::Move take_best(std::size_t end);

  const chess::Position& position_;
  MoveHistory& history_;
  chess::Move tt_move_;
  int ply_;
  Scope scope_;
  bool exchanges_are_certain_;
  bool wants_quiets_ = true;
  Stage stage_ = Stage::tt_move;

  // Bad captures are stored at the front, in the slots of moves that were already returned.
  chess::MoveList moves_;
  std::array<int, chess::MoveList::capacity> priorities_;
  std::size_t taken_ = 0;
  std::size_t tactical_end_ = 0;
  std::size_t bad_end_ = 0;
  std::size_t bad_taken_ = 0;
};

}  // namespace ajeeb::search
