#pragma once

#include "engine/search/history.hpp"

namespace ajeeb::search {

/// Correction history: how far search results have differed from the static evaluation, in
/// positions with the same pawns, or with the same pieces on one side.
class CorrectionHistory {
 public:
  [[nodiscard]] Score of(const chess::Position& position) {
    int sum = 0;
    for (const std::int16_t* const entry : entries(position)) sum += *entry;
    return sum / units_in_a_centipawn;
  }

  void learn(const chess::Position& position, Score error, int depth) {
    const int bonus = std::clamp(error * depth / 4, -limit / 4, limit / 4);
    for (std::int16_t* const entry : entries(position)) apply_bonus(*entry, bonus, limit);
  }

 private:
  static constexpr int limit = 2000;
  static constexpr int units_in_a_centipawn = 32;
  static constexpr int index_bits = 14;

  static std::size_t index_of(chess::Bitboard first, chess::Bitboard second) {
    using chess::golden_ratio;
    const std::uint64_t mixed = std::rotl(first.bits() * golden_ratio, 32) ^ second.bits();
    return static_cast<std::size_t>((mixed ^ mixed >> 29) * golden_ratio >> (64 - index_bits));
  }

  std::array<std::int16_t*, 3> entries(const chess::Position& position) {
    const chess::Board& board = position.board();
    const auto pieces = [&](chess::Color side) {
      return index_of(board.men[side] & ~board.pawns, board.men[side] & board.straight);
    };
    auto& tables = tables_[position.side_to_move()];
    return {&tables[0][index_of(board.pawns, board.pawns & board.men[chess::Color::white])],
            &tables[1][pieces(chess::Color::white)], &tables[2][pieces(chess::Color::black)]};
  }

  chess::ByColor<std::array<std::array<std::int16_t, 1U << index_bits>, 3>> tables_{};
};

}  // namespace ajeeb::search
