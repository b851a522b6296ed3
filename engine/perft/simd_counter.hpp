// Bulk counting of the last ply of perft, several boards at a time.
#pragma once

#include <cstring>

#include "engine/perft/plain_counter.hpp"
#include "engine/perft/simd_kernel.hpp"

namespace ajeeb::chess::simd {

/// Writes each ordinary move as the set of its two squares. The special ones are played as usual.
template <Color Us, class Visit>
struct OrdinaryMoveSink : PlaySink<Us, Visit> {
  std::uint64_t* end;

  template <int Step>
  void pawn_moves(Bitboard targets) {
    if constexpr (Step == 2 * forward(Us)) {
      const Bitboard enemy_pawns = this->board.pawns & this->board.men[~Us];
      const Bitboard allow_en_passant = enemy_pawns.shifted<1>() | enemy_pawns.shifted<-1>();
      PlaySink<Us, Visit>::template pawn_moves<Step>(targets & allow_en_passant);
      targets &= ~allow_en_passant;
    }
    for (std::uint64_t left = targets.bits(); left != 0; left &= left - 1)
      *end++ = (left & -left) | std::rotr(left & -left, Step);
  }
  template <Mover>
  void piece_moves(Square from, Bitboard targets) {
    for (std::uint64_t left = targets.bits(); left != 0; left &= left - 1)
      *end++ = (left & -left) | Bitboard(from).bits();
  }
};

/// Has the members of PlainCounter. It gathers boards in a structure of arrays, which the kernel
/// reads a vector at a time. The few with a check or an en passant square go to the plain
/// generator.
template <Color Us>
class Counter {  // NOLINT(cppcoreguidelines-pro-type-member-init): `size_` boards are set.
 public:
  static constexpr Color side = Us;

  void add_children(const Board& parent) {
    const auto add_special = [this](const Board& board) {
      if (board.en_passant == Square::none) return store(size_++, board);
      total_ += count_moves<Us>(Board(board));
    };
    OrdinaryMoveSink<~Us, decltype(add_special)> sink{{parent, add_special}, moves_.data()};
    generate_moves<~Us>(parent, sink);
    add_ordinary(parent, static_cast<std::size_t>(sink.end - moves_.data()));
    if (size_ >= batch_size) count_whole_vectors();
  }

  [[nodiscard]] std::uint64_t total() {
    count_whole_vectors();
    while (size_ > 0) total_ += count_moves<Us>(board_at(--size_));
    return total_;
  }

 private:
  static constexpr std::size_t batch_size = 256;
  using Column = std::array<std::uint64_t, (batch_size + MoveList::capacity) / 8 * 8 + 16>;

  static Lanes load(const Column& column, std::size_t first) {
    Lanes lanes{};
    std::memcpy(&lanes, &column[first], sizeof lanes);
    return lanes;
  }

  /// Makes the first `count` of `moves_` on copies of `parent`, a vector at a time. The mover's own
  /// castling rights are left as they were, since it does not move again.
  void add_ordinary(const Board& parent, std::size_t count) {
    const std::size_t size = size_;
    for (std::size_t first = 0; first < count; first += lane_count) {
      const auto put = [&](Column& column, Lanes lanes) {
        std::memcpy(&column[size + first], &lanes, sizeof lanes);
      };
      const Lanes squares = load(moves_, first);
      const Lanes from = squares & parent.men[~Us].bits();
      const auto moved = [&](Bitboard kind) {
        const Lanes others = kind.bits() & ~squares;
        return (from & kind.bits()) == 0 ? others : others | (squares ^ from);
      };
      put(batch_.ours, parent.men[Us].bits() & ~squares);
      put(batch_.theirs, parent.men[~Us].bits() ^ squares);
      put(batch_.pawns, moved(parent.pawns));
      put(batch_.knights, moved(parent.knights));
      put(batch_.diagonal, moved(parent.diagonal));
      put(batch_.straight, moved(parent.straight));
      put(batch_.castling_rooks, parent.castling_rooks.bits() & ~squares);
    }
    size_ = size + count;
  }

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
    return {load(batch_.ours, first),          load(batch_.theirs, first),
            load(batch_.pawns, first),         load(batch_.knights, first),
            load(batch_.diagonal, first),      load(batch_.straight, first),
            load(batch_.castling_rooks, first)};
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
  alignas(Lanes) Column moves_{};
  std::size_t size_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace ajeeb::chess::simd
