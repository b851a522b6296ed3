#include "engine/chess/playout.hpp"

#include "engine/chess/movegen.hpp"

namespace ajeeb::chess {
namespace {

/// The square at position `index` in the set, counting from 0.
Square nth_square(Bitboard squares, int index) {
#ifdef AJEEB_HAS_PEXT
  return Bitboard(_pdep_u64(std::uint64_t{1} << index, squares.bits())).first();
#else
  auto square = squares.begin();
  while (index-- > 0) ++square;
  return *square;
#endif
}

/// Stores the generator's target sets, so that only the move that is drawn has to be built.
// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the first `size_` sets are read.
class DrawSink {
 public:
  template <int Step>
  void pawn_moves(Bitboard targets) {
    add(Step == 16 || Step == -16 ? Kind::pawn_two : Kind::pawn, Step, targets);
  }
  template <int Step>
  void promotions(Bitboard targets) {
    for (const PieceType type : promotion_types) add(Kind::promotion, Step, targets, type);
  }
  template <Mover Who>
  void piece_moves(Square from, Bitboard targets) {
    add(Who == Mover::king ? Kind::king : Kind::piece, static_cast<int>(from), targets);
  }
  void en_passant(Square from, Square to) {
    add(Kind::en_passant, to_step(from, to), Bitboard(to));
  }
  void castling(Square king, Square rook) {
    add(Kind::castling, static_cast<int>(king), Bitboard(rook));
  }

  [[nodiscard]] int moves() const { return moves_; }

  template <Color Us>
  void play(int index, Board& board) const {
    const Set* set = sets_.data() + size_ - 1;
    while (set->moves_before > index) --set;
    const Square to = nth_square(Bitboard(set->targets), index - set->moves_before);
    const auto from = static_cast<Square>(set->origin);
    switch (set->kind) {
      case Kind::pawn: return board.move_pawn(Us, to - set->origin, to);
      case Kind::pawn_two: return board.move_pawn_two(Us, to - set->origin, to);
      case Kind::promotion: return board.move_and_promote(Us, to - set->origin, to, set->promotion);
      case Kind::en_passant: return board.move_en_passant(Us, to - set->origin, to);
      case Kind::piece:
        return board.knights.contains(from) ? board.move_knight(Us, from, to)
                                            : board.move_slider(Us, from, to);
      case Kind::king: return board.move_king(Us, from, to);
      case Kind::castling: return board.move_castling(Us, from, to);
    }
  }

 private:
  enum class Kind : std::uint8_t { pawn, pawn_two, promotion, en_passant, piece, king, castling };

  struct Set {
    std::uint64_t targets;
    int moves_before;
    std::int16_t origin;  ///< The step for pawns, and the square for the others.
    Kind kind;
    PieceType promotion;
  };

  static int to_step(Square from, Square to) {
    return static_cast<int>(to) - static_cast<int>(from);
  }

  void add(Kind kind, int origin, Bitboard targets, PieceType promotion = PieceType::queen) {
    sets_[size_++] = {targets.bits(), moves_, static_cast<std::int16_t>(origin), kind, promotion};
    moves_ += targets.count();
  }

  // Three for the king, eighteen for the pawns, and two for each of fifteen queens.
  std::array<Set, 3 + 18 + 2 * 15> sets_;
  std::size_t size_ = 0;
  int moves_ = 0;
};

/// Returns false if there is no move.
template <Color Us>
[[gnu::flatten]] bool play_random_move(Board& board, Rng& rng) {
  DrawSink sink;
  generate_moves<Us>(board, sink);
  if (sink.moves() == 0) return false;
  sink.play<Us>(static_cast<int>(rng.below(static_cast<std::size_t>(sink.moves()))), board);
  return true;
}

}  // namespace

Playout play_out(const Position& start, int plies, Rng& rng) {
  Playout playout{start.board()};
  for (Color side = start.side_to_move(); playout.plies < plies; side = ~side, ++playout.plies) {
    if (side == Color::white ? play_random_move<Color::white>(playout.board, rng)
                             : play_random_move<Color::black>(playout.board, rng))
      continue;
    if (playout.board.checkers(side).any()) playout.mated = side;
    break;
  }
  return playout;
}

}  // namespace ajeeb::chess
