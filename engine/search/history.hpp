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

/// Adds `bonus` so that old results fade, and `value` stays within `limit`.
inline void nudge(std::int16_t& value, int bonus, int limit) {
  value = static_cast<std::int16_t>(value + bonus - value * std::abs(bonus) / limit);
}

/// Which moves have caused cutoffs: anywhere, after the same two moves, and at each ply.
class History {
 public:
  History() { sequels_.fill(&after_pass_); }
  History(const History&) = delete;
  History& operator=(const History&) = delete;

  /// The present line goes on from `ply` with this move, or with a pass.
  void follow(const chess::Position& position, chess::Move move, int ply) {
    sequel_to(ply) = &continuations_[position.piece_on(move.from())][move.to()];
  }
  void follow_pass(int ply) { sequel_to(ply) = &after_pass_; }
  [[nodiscard]] bool follows_pass(int ply) { return sequel_to(ply - 1) == &after_pass_; }

  [[nodiscard]] int merit(const chess::Position& position, chess::Move move, int ply) {
    if (!is_quiet(position, move)) return capture_entry(position, move);
    int sum = 0;
    for (const std::int16_t* const entry : quiet_entries(position, move, ply)) sum += *entry;
    return sum;
  }

  [[nodiscard]] chess::Move& killer(int ply) { return killers_[static_cast<std::size_t>(ply)]; }

  /// `best` caused a cutoff, after the `failures` had not.
  void reward(const chess::Position& position, chess::Move best, const chess::MoveList& failures,
              int depth, int ply) {
    const int bonus = std::min(180 * depth - 60, limit / 8);
    const bool quiet = is_quiet(position, best);
    if (quiet) killer(ply) = best;
    adjust(position, best, ply, bonus);
    for (const chess::Move failure : failures) {
      // That a capture refutes a line says nothing against the quiet moves.
      if (quiet || !is_quiet(position, failure)) adjust(position, failure, ply, -bonus);
    }
  }

 private:
  static constexpr int limit = 15'000;

  template <class T>
  using ByDestination = chess::ByPiece<chess::BySquare<T>>;
  using Sequel = ByDestination<std::int16_t>;

  Sequel*& sequel_to(int ply) { return *(sequels_.begin() + 2 + ply); }

  std::array<std::int16_t*, 3> quiet_entries(const chess::Position& position, chess::Move move,
                                             int ply) {
    const chess::Piece piece = position.piece_on(move.from());
    return {&quiets_[position.side_to_move()][move.from()][move.to()],
            &(*sequel_to(ply - 1))[piece][move.to()], &(*sequel_to(ply - 2))[piece][move.to()]};
  }

  std::int16_t& capture_entry(const chess::Position& position, chess::Move move) {
    const chess::Piece victim = position.piece_on(move.to());
    return captures_[position.piece_on(move.from())][move.to()]
                    [victim == chess::Piece::none ? chess::PieceType::pawn : type_of(victim)];
  }

  void adjust(const chess::Position& position, chess::Move move, int ply, int bonus) {
    if (!is_quiet(position, move)) return nudge(capture_entry(position, move), bonus, limit);
    for (std::int16_t* const entry : quiet_entries(position, move, ply))
      nudge(*entry, bonus, limit);
  }

  chess::ByColor<chess::BySquare<chess::BySquare<std::int16_t>>> quiets_{};
  ByDestination<chess::ByPieceType<std::int16_t>> captures_{};
  ByDestination<Sequel> continuations_{};
  Sequel after_pass_{};
  std::array<Sequel*, max_ply + 3> sequels_{};
  std::array<chess::Move, max_ply + 2> killers_{};
};

}  // namespace ajeeb::search
