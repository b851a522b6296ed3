#pragma once

#include "engine/checkers/position.hpp"
#include "engine/chess/rng.hpp"

namespace ajeeb::benchmark {

/// Every position of up to three white kings against up to two black ones, solved for White.
class KingEndings {
 public:
  KingEndings();

  /// A position that White, to move, wins in no fewer than 15 plies.
  [[nodiscard]] checkers::Position slow_win(int white, int black, chess::Rng& rng) const;
  /// Black's move that loses last, or does not lose.
  [[nodiscard]] chess::Move best_defence(const checkers::Position& position) const;

 private:
  [[nodiscard]] bool is_won_in(const checkers::Position& position, int plies) const;

  std::vector<std::uint8_t> plies_to_win_;
};

}  // namespace ajeeb::benchmark
