// engine/eval/mobility.hpp
#pragma once

#include "engine/eval/material.hpp"

namespace ajeeb::eval {

class Mobility {
 public:
  static Score evaluate(const chess::Position& position) {
    return for_mover(position, material_balance(position) + open_lines(position.board()));
  }

  static Terms explain(const chess::Position& position) {
    return {{"material", material_balance(position)}, {"open lines", open_lines(position.board())}};
  }

 private:
  static Score open_lines(const chess::Board& board) {
    Score sum = 0;
    for (const chess::Square rook : board.straight) {
      const Score bonus = 5 * chess::rook_attacks(rook, board.occupied()).count();
      sum += board.men[chess::Color::white].contains(rook) ? bonus : -bonus;
    }
    return sum;
  }
};

}  // namespace ajeeb::eval
