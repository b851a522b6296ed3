#include "engine/perft/chess.hpp"

#include "engine/chess/movegen.hpp"

namespace ajeeb::chess {
namespace {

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

/// Plays each move on a copy of the board, and adds up what `count_below` finds there.
template <Color Us, class CountBelow>
struct PlaySink {
  const Board& board;
  CountBelow count_below;
  std::uint64_t leaves = 0;

  template <auto MakeMove, class... Arguments>
  void play(Arguments... arguments) {
    Board next = board;
    (next.*MakeMove)(Us, arguments...);
    leaves += count_below(next);
  }

  template <int Step>
  void pawn_moves(Bitboard targets) {
    constexpr auto make = Step == 2 * forward(Us) ? &Board::move_pawn_two : &Board::move_pawn;
    for (const Square to : targets) play<make>(to - Step, to);
  }
  template <int Step>
  void promotions(Bitboard targets) {
    for (const Square to : targets) {
      for (const PieceType type : promotion_types)
        play<&Board::move_and_promote>(to - Step, to, type);
    }
  }
  template <Mover Who>
  void piece_moves(Square from, Bitboard targets) {
    for (const Square to : targets) {
      if constexpr (Who == Mover::knight) play<&Board::move_knight>(from, to);
      if constexpr (Who == Mover::slider) play<&Board::move_slider>(from, to);
      if constexpr (Who == Mover::king) play<&Board::move_king>(from, to);
    }
  }
  void en_passant(Square from, Square to) { play<&Board::move_en_passant>(from, to); }
  void castling(Square king, Square rook) { play<&Board::move_castling>(king, rook); }
};

template <Color Us, class CountBelow>
[[gnu::noinline, gnu::flatten]] std::uint64_t sum_over_moves(const Board& board,
                                                             CountBelow count_below) {
  PlaySink<Us, CountBelow> sink{board, count_below};
  generate_moves<Us>(board, sink);
  return sink.leaves;
}

template <Color Us>
std::uint64_t count_leaves(const Board& board, int depth) {
  if (depth == 1) return count_moves<Us>(board);
  // Nearly all the time is spent at this depth, so it gets a loop with no depth test.
  if (depth == 2)
    return sum_over_moves<Us>(board, [](const Board& next) { return count_moves<~Us>(next); });
  return sum_over_moves<Us>(
      board, [depth](const Board& next) { return count_leaves<~Us>(next, depth - 1); });
}

}  // namespace

std::uint64_t perft(const Position& position, int depth) {
  if (depth <= 0) return 1;
  return position.side_to_move() == Color::white
             ? count_leaves<Color::white>(position.board(), depth)
             : count_leaves<Color::black>(position.board(), depth);
}

}  // namespace ajeeb::chess
