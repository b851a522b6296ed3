#include "engine/eval/standard.hpp"

#include <algorithm>

namespace ajeeb::eval {
namespace {

using chess::Color;
using chess::PieceType;
using chess::Square;

struct Tapered {
  Score middlegame = 0;
  Score endgame = 0;
};

constexpr Score tempo = 10;
constexpr chess::ByPieceType<int> phase_weight = {0, 3, 3, 5, 9, 0};
constexpr int opening_phase = 2 * (2 * 3 + 2 * 3 + 2 * 5 + 9);

/// 0 on the edge, 3 in the middle.
constexpr int inwardness(int line) { return std::min(line, 7 - line); }

/// A white man's worth on a square. The numbers are rules of thumb, not tuned.
constexpr Tapered worth(PieceType type, int file, int rank) {
  const int centrality = inwardness(file) + inwardness(rank) - 3;
  const int undeveloped = rank == 0 ? 1 : 0;
  switch (type) {
    case PieceType::pawn: {
      const int advance = rank - 1;
      const int centre_claim = std::min(advance, 2) * (5 * inwardness(file) - 4);
      return {85 + centre_claim + advance * advance * advance / 2, 105 + 4 * advance * advance};
    }
    case PieceType::knight: return {320 + 11 * centrality + 2 * rank, 305 + 9 * centrality};
    case PieceType::bishop: return {340 + 4 * centrality - 12 * undeveloped, 330 + 5 * centrality};
    case PieceType::rook:
      return {470 + 4 * inwardness(file) + (rank == 6 ? 20 : 0), 540 + 2 * rank};
    case PieceType::queen: return {960 + centrality, 980 + 7 * centrality};
    case PieceType::king: break;
  }
  constexpr std::array shelter = {20, 30, 15, -10, -5, -5, 35, 20};
  return {shelter.at(static_cast<std::size_t>(file)) - 25 * std::min(rank, 4), 12 * centrality};
}

/// From White's side.
constexpr chess::ByPiece<chess::BySquare<Tapered>> piece_square = [] {
  chess::ByPiece<chess::BySquare<Tapered>> table{};
  for (const PieceType type : chess::piece_types) {
    for (const Square square : chess::all_squares) {
      const Tapered mirrored = worth(type, file_of(square), 7 - rank_of(square));
      table[make_piece(Color::white, type)][square] = worth(type, file_of(square), rank_of(square));
      table[make_piece(Color::black, type)][square] = {-mirrored.middlegame, -mirrored.endgame};
    }
  }
  return table;
}();

}  // namespace

Score Standard::evaluate(const chess::Position& position) {
  Tapered sum;
  int phase = 0;
  for (const Square square : position.board().occupied()) {
    const chess::Piece piece = position.piece_on(square);
    sum.middlegame += piece_square[piece][square].middlegame;
    sum.endgame += piece_square[piece][square].endgame;
    phase += phase_weight[type_of(piece)];
  }
  phase = std::min(phase, opening_phase);
  const Score for_white =
      (sum.middlegame * phase + sum.endgame * (opening_phase - phase)) / opening_phase;
  return (position.side_to_move() == Color::white ? for_white : -for_white) + tempo;
}

}  // namespace ajeeb::eval
