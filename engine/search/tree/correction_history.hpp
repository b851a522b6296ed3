#pragma once

#include "engine/search/ordering/history.hpp"

namespace ajeeb::search {

/// Correction history: how far search results have differed from the static evaluation, in
/// positions with the same pawns, the same pieces on one side, the same minor pieces, or the same
/// last two moves.
class CorrectionHistory {
 public:
  /// Notes the position's entries in `frame`, and starts to load them.
  void locate(const chess::Position& position, Frame& frame) {
    frame.corrections = entries(position, frame);
    for (const std::int16_t* const entry : frame.corrections) __builtin_prefetch(entry);
  }

  [[nodiscard]] static Score of(const Frame& frame) {
    const auto [pawns, white, black, minors, moves] = frame.corrections;
    return (tunables::pawn_correction_weight * *pawns +
            tunables::piece_correction_weight * (*white + *black) +
            tunables::minor_correction_weight * *minors +
            tunables::continuation_correction_weight * *moves) /
           weight_of_a_centipawn;
  }

  static void learn(const Frame& frame, Score error, int depth) {
    const int bonus =
        std::clamp(error * depth * tunables::correction_rate / 64, -limit / 4, limit / 4);
    for (std::int16_t* const entry : frame.corrections) apply_bonus(*entry, bonus, limit);
  }

 private:
  static constexpr int limit = 2048;
  static constexpr int weight_of_a_centipawn = 1024;
  static constexpr int index_bits = 14;

  static std::size_t index_of(std::uint64_t first, std::uint64_t second) {
    using chess::golden_ratio;
    const std::uint64_t mixed = std::rotl(first * golden_ratio, 32) ^ second;
    return static_cast<std::size_t>((mixed ^ mixed >> 29) * golden_ratio >> (64 - index_bits));
  }
  static std::size_t index_of(chess::Bitboard first, chess::Bitboard second) {
    return index_of(first.bits(), second.bits());
  }
  static std::uint64_t destination_of(const PlayedMove& played) {
    return 64 * static_cast<std::uint64_t>(played.piece) +
           static_cast<std::uint64_t>(played.move.to());
  }

  std::array<std::int16_t*, 5> entries(const chess::Position& position, const Frame& frame) {
    using chess::Color;
    const chess::Board& board = position.board();
    const auto pieces = [&](Color side) {
      return index_of(board.men[side] & ~board.pawns, board.men[side] & board.straight);
    };
    const chess::Bitboard minors_and_kings = board.occupied() & ~(board.pawns | board.straight);
    auto& tables = tables_[position.side_to_move()];
    return {&tables[0][index_of(board.pawns, board.pawns & board.men[Color::white])],
            &tables[1][pieces(Color::white)], &tables[2][pieces(Color::black)],
            &tables[3][index_of(minors_and_kings, minors_and_kings & board.men[Color::white])],
            &tables[4][index_of(destination_of(frame.earlier(2).played),
                                destination_of(frame.earlier(1).played))]};
  }

  chess::ByColor<std::array<std::array<std::int16_t, 1U << index_bits>, 5>> tables_{};
};

}  // namespace ajeeb::search
