#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "engine/chess/position.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

[[nodiscard]] inline bool is_quiet(const chess::Position& position, chess::Move move) {
  return !position.is_capture(move) && move.kind() != chess::Move::Kind::promotion;
}

/// History gravity: adds `bonus` so that old results decay and `value` stays within `max_history`.
inline void apply_bonus(std::int16_t& value, int bonus, int max_history) {
  value = static_cast<std::int16_t>(value + bonus - value * std::abs(bonus) / max_history);
}

/// Move-ordering statistics from beta cutoffs: butterfly, continuation and capture history, and a
/// killer move for each ply.
class MoveHistory {
 public:
  MoveHistory() { continuation_stack_.fill(&after_null_move_); }
  MoveHistory(const MoveHistory&) = delete;
  MoveHistory& operator=(const MoveHistory&) = delete;

  /// Records the move made at `ply`, which selects the continuation history for the next two plies.
  void record_move(const chess::Position& position, chess::Move move, int ply) {
    continuation_at(ply) = &continuations_[position.piece_on(move.from())][move.to()];
  }
  void record_null_move(int ply) { continuation_at(ply) = &after_null_move_; }
  [[nodiscard]] bool follows_null_move(int ply) {
    return continuation_at(ply - 1) == &after_null_move_;
  }

  [[nodiscard]] int history_score(const chess::Position& position, chess::Move move, int ply) {
    if (!is_quiet(position, move)) return capture_entry(position, move);
    int sum = 0;
    for (const std::int16_t* const entry : quiet_entries(position, move, ply)) sum += *entry;
    return sum;
  }

  [[nodiscard]] chess::Move& killer(int ply) { return killers_[static_cast<std::size_t>(ply)]; }

  /// Gives a bonus to `best`, which caused a beta cutoff, and a malus to the `failed_moves` tried
  /// before it.
  void update(const chess::Position& position, chess::Move best,
              const chess::MoveList& failed_moves, int depth, int ply) {
    const int bonus = std::min(180 * depth - 60, max_history / 8);
    const bool quiet = is_quiet(position, best);
    if (quiet) killer(ply) = best;
    adjust(position, best, ply, bonus);
    for (const chess::Move failure : failed_moves) {
      // A cutoff by a capture is no evidence against the quiet moves.
      if (quiet || !is_quiet(position, failure)) adjust(position, failure, ply, -bonus);
    }
  }

 private:
  static constexpr int max_history = 15'000;

  template <class T>
  using ByDestination = chess::ByPiece<chess::BySquare<T>>;
  using ContinuationTable = ByDestination<std::int16_t>;

  ContinuationTable*& continuation_at(int ply) { return *(continuation_stack_.begin() + 2 + ply); }

  std::array<std::int16_t*, 3> quiet_entries(const chess::Position& position, chess::Move move,
                                             int ply) {
    const chess::Piece piece = position.piece_on(move.from());
    return {&butterfly_[position.side_to_move()][move.from()][move.to()],
            &(*continuation_at(ply - 1))[piece][move.to()],
            &(*continuation_at(ply - 2))[piece][move.to()]};
  }

  std::int16_t& capture_entry(const chess::Position& position, chess::Move move) {
    const chess::Piece victim = position.piece_on(move.to());
    return captures_[position.piece_on(move.from())][move.to()]
                    [victim == chess::Piece::none ? chess::PieceType::pawn : type_of(victim)];
  }

  void adjust(const chess::Position& position, chess::Move move, int ply, int bonus) {
    if (!is_quiet(position, move))
      return apply_bonus(capture_entry(position, move), bonus, max_history);
    for (std::int16_t* const entry : quiet_entries(position, move, ply))
      apply_bonus(*entry, bonus, max_history);
  }

  chess::ByColor<chess::BySquare<chess::BySquare<std::int16_t>>> butterfly_{};
  ByDestination<chess::ByPieceType<std::int16_t>> captures_{};
  ByDestination<ContinuationTable> continuations_{};
  ContinuationTable after_null_move_{};
  std::array<ContinuationTable*, max_ply + 3> continuation_stack_{};
  std::array<chess::Move, max_ply + 2> killers_{};
};

}  // namespace ajeeb::search
