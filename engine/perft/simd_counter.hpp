// Bulk counting of the last ply of perft, several boards at a time.
#pragma once

#include <cstring>

#include "engine/perft/plain_counter.hpp"
#include "engine/perft/simd_kernel.hpp"

namespace ajeeb::chess::simd {

/// Has the members of PlainCounter. It gathers boards in a structure of arrays, which the kernel
/// reads a vector at a time. The few with a check or an en passant square go to the plain generator.
template <Color Us>
class Counter {  // NOLINT(cppcoreguidelines-pro-type-member-init): `size_` boards are set.
 public:
  static constexpr Color side = Us;

  template <class Visit>
  void add_children(Visit visit) {
    // The compiler keeps a local in a register, but must assume that a store changes a member.
    std::size_t size = size_;
    visit([&](const Board& board) {
      if (board.en_passant == Square::none) [[likely]] {
        store(size++, board);
      } else {
        total_ += count_moves<Us>(Board(board));
      }
    });
    size_ = size;
    if (size_ >= batch_size) count_whole_vectors();
  }

  [[nodiscard]] std::uint64_t total() {
    count_whole_vectors();
    while (size_ > 0) total_ += count_moves<Us>(board_at(--size_));
    return total_;
  }

 private:
  static constexpr std::size_t batch_size = 256;
  using Column = std::array<std::uint64_t, (batch_size + MoveList::capacity + 7) / 8 * 8>;

  void store(std::size_t index, const Board& board) {
    batch_.ours[index] = board.men[Us].bits();
    batch_.theirs[index] = board.men[~Us].bits();
    batch_.pawns[index] = board.pawns.bits();
    batch_.knights[index] = board.knights.bits();
    batch_.diagonal[index] = board.diagonal.bits();
    batch_.straight[index] = board.straight.bits();
    batch_.castling_rooks[index] = board.castling_rooks.bits();
  }

  [[nodiscard]] Board board_at(std::size_t index) const {
    Board board{.pawns = Bitboard(batch_.pawns[index]),
                .knights = Bitboard(batch_.knights[index]),
                .diagonal = Bitboard(batch_.diagonal[index]),
                .straight = Bitboard(batch_.straight[index]),
                .castling_rooks = Bitboard(batch_.castling_rooks[index])};
    board.men[Us] = Bitboard(batch_.ours[index]);
    board.men[~Us] = Bitboard(batch_.theirs[index]);
    const Bitboard not_kings = board.pawns | board.knights | board.diagonal | board.straight;
    for (const Color color : colors) board.king[color] = (board.men[color] & ~not_kings).first();
    return board;
  }

  [[nodiscard]] Boards<Lanes> vector_at(std::size_t first) const {
    const auto load = [first](const Column& column) {
      Lanes lanes{};
      std::memcpy(&lanes, &column[first], sizeof lanes);
      return lanes;
    };
    return {load(batch_.ours),     load(batch_.theirs),   load(batch_.pawns),
            load(batch_.knights),  load(batch_.diagonal), load(batch_.straight),
            load(batch_.castling_rooks)};
  }

  /// Leaves the first boards, if they are too few to fill a vector.
  [[gnu::noinline, gnu::flatten]] void count_whole_vectors() {
    Lanes moves{};
    for (std::size_t first = size_ % lane_count; first < size_; first += lane_count) {
      const Boards<Lanes> boards = vector_at(first);
      const MoveCount<Us> count(boards);
      moves += count.moves();
      if (const Lanes checked = count.checked_kings(); any(checked)) [[unlikely]] {
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
          if (checked[lane] != 0) total_ += count_moves<Us>(board_at(first + lane));
        }
      }
    }
    for (std::size_t lane = 0; lane < lane_count; ++lane) total_ += moves[lane];
    size_ %= lane_count;
  }

  alignas(Lanes) Boards<Column> batch_;
  std::size_t size_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace ajeeb::chess::simd
