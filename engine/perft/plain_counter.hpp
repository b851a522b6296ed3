// Bulk counting of the last ply of perft, one board at a time.
#pragma once

#include "engine/perft/children.hpp"

namespace ajeeb::chess {

struct CountSink {
  int moves = 0;

  template <int Step>
  void pawn_moves(Bitboard targets) {
    moves += targets.count();
  }
  template <int Step>
  void promotions(Bitboard targets) {
    moves += 4 * targets.count();
  }
  template <Mover>
  void piece_moves(Square /*from*/, Bitboard targets) {
    moves += targets.count();
  }
  void en_passant(Square /*from*/, Square /*to*/) { ++moves; }
  void castling(Square /*king*/, Square /*rook*/) { ++moves; }
};

template <Color Us>
[[gnu::noinline, gnu::flatten]] std::uint64_t count_moves(const Board& board) {
  CountSink sink;
  generate_moves<Us>(board, sink);
  return static_cast<std::uint64_t>(sink.moves);
}

/// Counts with the search's own generator.
template <Color Us>
class PlainCounter {
 public:
  static constexpr Color side = Us;

  /// Counts the moves of `Us` after each of the opponent's.
  void add_children(const Board& parent) {
    for_each_child<~Us>(parent, [this](const Board& board) { total_ += count_moves<Us>(board); });
  }
  [[nodiscard]] std::uint64_t total() const { return total_; }

 private:
  std::uint64_t total_ = 0;
};

}  // namespace ajeeb::chess
