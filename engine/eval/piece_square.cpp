#include "engine/eval/piece_square.hpp"

#include <algorithm>

namespace ajeeb::eval {
namespace {

using chess::Color;
using chess::edge_distance;
using chess::PieceType;
using chess::Square;

struct Tapered {
  Score middlegame = 0;
  Score endgame = 0;
};

constexpr Score tempo = 10;
constexpr chess::ByPieceType<int> phase_weight = {0, 3, 3, 5, 9, 0};
constexpr int opening_phase = 2 * (2 * 3 + 2 * 3 + 2 * 5 + 9);

/// A white man's worth on a square. The numbers are rules of thumb, not tuned.
constexpr Tapered worth(PieceType type, int file, int rank) {
  const int centrality = edge_distance(file) + edge_distance(rank) - 3;
  const int undeveloped = rank == 0 ? 1 : 0;
  switch (type) {
    case PieceType::pawn: {
      const int advance = rank - 1;
      const int centre_claim = std::min(advance, 2) * (5 * edge_distance(file) - 4);
      return {85 + centre_claim + advance * advance * advance / 2, 105 + 4 * advance * advance};
    }
    case PieceType::knight: return {320 + 11 * centrality + 2 * rank, 305 + 9 * centrality};
    case PieceType::bishop: return {340 + 4 * centrality - 12 * undeveloped, 330 + 5 * centrality};
    case PieceType::rook:
      return {470 + 4 * edge_distance(file) + (rank == 6 ? 20 : 0), 540 + 2 * rank};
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

/// The worth of the men on `squares`, from White's side, blended by what is on the whole board.
Score blend(const chess::Position& position, chess::Bitboard squares) {
  const chess::Board& board = position.board();
  Tapered sum;
  for (const Square square : squares) {
    sum.middlegame += piece_square[position.piece_on(square)][square].middlegame;
    sum.endgame += piece_square[position.piece_on(square)][square].endgame;
  }
  int phase = 0;
  for (const PieceType type : chess::piece_types)
    phase += phase_weight[type] * board.pieces(type).count();
  phase = std::min(phase, opening_phase);
  return (sum.middlegame * phase + sum.endgame * (opening_phase - phase)) / opening_phase;
}

}  // namespace

Score PieceSquare::evaluate(const chess::Position& position) {
  return for_mover(position, blend(position, position.board().occupied())) + tempo;
}

Terms PieceSquare::explain(const chess::Position& position) {
  constexpr chess::ByPieceType<const char*> names = {"pawns", "knights", "bishops",
                                                     "rooks", "queens",  "kings"};
  Terms terms;
  chess::Bitboard so_far;
  for (const PieceType type : chess::piece_types) {
    // As differences of running sums, the terms add up in spite of rounding.
    so_far |= position.board().pieces(type);
    terms.push_back({names[type], blend(position, so_far) - total(terms)});
  }
  terms.push_back({"tempo", for_mover(position, tempo)});
  return terms;
}

}  // namespace ajeeb::eval
