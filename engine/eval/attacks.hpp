// What the evaluations need to know about attacks and pawns.
#pragma once

#include "engine/chess/bitboard.hpp"

namespace ajeeb::eval {

/// The squares that one side attacks.
struct Attacks {
  chess::ByPieceType<chess::Bitboard> by{};
  chess::Bitboard all;
  chess::Bitboard twice;

  void add(chess::PieceType type, chess::Bitboard squares) {
    by[type] |= squares;
    twice |= all & squares;
    all |= squares;
  }

  [[nodiscard]] chess::Bitboard up_to_minors() const {
    return by[chess::PieceType::pawn] | by[chess::PieceType::knight] | by[chess::PieceType::bishop];
  }
  [[nodiscard]] chess::Bitboard up_to_rooks() const {
    return up_to_minors() | by[chess::PieceType::rook];
  }
  [[nodiscard]] chess::Bitboard up_to_queens() const {
    return up_to_rooks() | by[chess::PieceType::queen];
  }
};

/// The squares in front of `squares` on their files, as that side's pawns move.
template <chess::Color Side>
chess::Bitboard ahead_of(chess::Bitboard squares) {
  std::uint64_t bits = squares.shifted<forward(Side)>().bits();
  const auto spread = [&](int step) {
    bits |= Side == chess::Color::white ? bits << step : bits >> step;
  };
  spread(8);
  spread(16);
  spread(32);
  return chess::Bitboard(bits);
}

}  // namespace ajeeb::eval
