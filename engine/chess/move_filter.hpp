#pragma once

#include "engine/chess/movegen.hpp"

namespace ajeeb::chess {

/// Captures and promotions are tactical. All other moves, castling included, are quiet.
enum class MoveKinds : std::uint8_t { tactical, quiet, all };

/// Passes on to `sink` only the moves of the given kinds. The sink needs no members for the others.
template <MoveKinds Kinds, class Sink>
struct MoveFilter {
  static constexpr bool tactical = Kinds != MoveKinds::quiet;
  static constexpr bool quiet = Kinds != MoveKinds::tactical;

  Sink& sink;
  Bitboard enemies;

  [[nodiscard]] Bitboard wanted() const {
    if constexpr (Kinds == MoveKinds::all) return all_squares;
    return tactical ? enemies : ~enemies;
  }

  template <int Step>
  void pawn_moves(Bitboard targets) {
    constexpr bool is_push = Step % 8 == 0;
    if constexpr (is_push ? quiet : tactical) sink.pawn_moves(targets, Step);
  }
  template <int Step>
  void promotions(Bitboard targets) {
    if constexpr (tactical) sink.promotions(targets, Step);
  }
  template <Mover>
  void piece_moves(Square from, Bitboard targets) {
    sink.piece_moves(from, targets & wanted());
  }
  void en_passant(Square from, Square to) {
    if constexpr (tactical) sink.en_passant(from, to);
  }
  void castling(Square king, Square rook) {
    if constexpr (quiet) sink.castling(king, rook);
  }
};

/// Gives `sink` every legal move of `us` that is of the given kinds.
template <MoveKinds Kinds, class Sink>
[[gnu::always_inline]] inline void generate_filtered(const Board& board, Color us, Sink& sink) {
  MoveFilter<Kinds, Sink> filter{sink, board.men[~us]};
  if (us == Color::white) {
    generate_moves<Color::white>(board, filter);
  } else {
    generate_moves<Color::black>(board, filter);
  }
}

}  // namespace ajeeb::chess
