#include "engine/eval/material.hpp"

namespace ajeeb::eval {
namespace {

Score centre_balance(const chess::Position& position) {
  Score balance = 0;
  for (const chess::Square square : position.board().occupied()) {
    const chess::Piece piece = position.piece_on(square);
    const Score bonus = Material::centre_bonus(type_of(piece), square);
    balance += for_side(color_of(piece), bonus);
  }
  return balance;
}

}  // namespace

Score material_balance(const chess::Position& position) {
  const chess::Board& board = position.board();
  Score balance = 0;
  for (const chess::PieceType type : chess::piece_types) {
    const auto count = [&](chess::Color side) {
      return (board.pieces(type) & board.men[side]).count();
    };
    balance += piece_values[type] * (count(chess::Color::white) - count(chess::Color::black));
  }
  return balance;
}

Score Material::evaluate(const chess::Position& position) {
  return for_mover(position, material_balance(position) + centre_balance(position));
}

Terms Material::explain(const chess::Position& position) {
  return {{"material", material_balance(position)}, {"centre", centre_balance(position)}};
}

}  // namespace ajeeb::eval
