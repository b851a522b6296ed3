#include "tests/benchmarks/king_endings.hpp"

#include "engine/checkers/movegen.hpp"

namespace ajeeb::benchmark {
namespace {

using checkers::Position;
using chess::Bitboard;

constexpr std::uint8_t no_win = 255;
constexpr std::size_t sets_of_two = 1 + 32 + 496;
constexpr std::size_t sets_of_three = sets_of_two + 4960;

/// In the combinatorial number system, with the smaller sets first.
std::size_t index_of_set(Bitboard kings) {
  constexpr std::array<std::size_t, 4> firsts = {0, 1, 33, sets_of_two};
  std::size_t index = firsts.at(static_cast<std::size_t>(kings.count()));
  std::size_t place = 0;
  for (const chess::Square square : kings) {
    const std::size_t n = static_cast<std::size_t>(square) / 2;
    index += std::array{n, n * (n - 1) / 2, n * (n - 1) * (n - 2) / 6}.at(place++);
  }
  return index;
}

std::size_t index_of_ending(const Position& position) {
  return 2 * (index_of_set(position.pieces[chess::Color::white]) * sets_of_two +
              index_of_set(position.pieces[chess::Color::black])) +
         static_cast<std::size_t>(position.side_to_move);
}

std::vector<Position> all_endings() {
  std::vector<Bitboard> sets(sets_of_three);
  for (const chess::Square a : checkers::dark_squares) {
    for (const chess::Square b : checkers::dark_squares) {
      for (const chess::Square c : checkers::dark_squares) {
        const Bitboard set = Bitboard(a) | Bitboard(b) | Bitboard(c);
        sets[index_of_set(set)] = set;
      }
    }
  }
  std::vector<Position> endings;
  for (const Bitboard white : std::span(sets).subspan(1)) {
    for (const Bitboard black : std::span(sets).first(sets_of_two)) {
      for (const chess::Color side : chess::colors) {
        if ((white & black).empty()) endings.push_back({{white, black}, white | black, side});
      }
    }
  }
  return endings;
}

}  // namespace

KingEndings::KingEndings() : plies_to_win_(2 * sets_of_three * sets_of_two, no_win) {
  std::vector<Position> open = all_endings();
  for (int plies = 0;; ++plies) {
    const auto solved = std::erase_if(open, [&](const Position& position) {
      if (!is_won_in(position, plies)) return false;
      plies_to_win_[index_of_ending(position)] = static_cast<std::uint8_t>(plies);
      return true;
    });
    if (solved == 0) return;
  }
}

bool KingEndings::is_won_in(const Position& position, int plies) const {
  const bool attacking = position.side_to_move == chess::Color::white;
  if (attacking != (plies % 2 == 1)) return false;
  bool any = false;
  bool all = true;
  for_each_play(position, [&](const checkers::Play& play) {
    const bool won = plies_to_win_[index_of_ending(position.after(play))] < plies;
    any = any || won;
    all = all && won;
  });
  return attacking ? any : all;
}

Position KingEndings::slow_win(int white, int black, chess::Rng& rng) const {
  while (true) {
    Position position{.side_to_move = chess::Color::white};
    while (position.kings.count() < white + black) {
      const Bitboard square(checkers::square_numbered(1 + static_cast<int>(rng.below(32))));
      position.pieces[position.kings.count() < white ? chess::Color::white : chess::Color::black] |=
          square & ~position.kings;
      position.kings |= square;
    }
    if (const int plies = plies_to_win_[index_of_ending(position)]; plies >= 15 && plies != no_win)
      return position;
  }
}

chess::Move KingEndings::best_defence(const Position& position) const {
  const chess::MoveList moves = position.legal_moves();
  const auto plies_after = [&](chess::Move move) {
    return plies_to_win_[index_of_ending(position.after(move))];
  };
  return *std::max_element(moves.begin(), moves.end(), [&](chess::Move a, chess::Move b) {
    return plies_after(a) < plies_after(b);
  });
}

}  // namespace ajeeb::benchmark
