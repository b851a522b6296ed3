#include "engine/perft/checkers.hpp"

#include "engine/checkers/movegen.hpp"

namespace ajeeb::checkers {
namespace {

[[gnu::noinline]] int count_one_by_one(const Position position) {
  if (jumpers(position, position.side_to_move).empty()) return count_steps(position);
  int count = 0;
  for_each_play(position, [&](const Play&) { ++count; });
  return count;
}

/// A branch on whether there is a capture is hard to predict, so this counts both steps and first
/// jumps. A man's first jump makes one move unless its route forks. Only positions with forks or
/// kings need the move generator.
template <Color Mover>
int count_plays(const Position& position) {
  constexpr int left = forward(Mover) - 1;
  constexpr int right = forward(Mover) + 1;
  const Bitboard own = position.pieces[Mover];
  const Bitboard empty = position.empty();
  const Bitboard leftwards = jump_origins(position.pieces[~Mover], empty, left);
  const Bitboard rightwards = jump_origins(position.pieces[~Mover], empty, right);
  const auto landings = [&](Bitboard men) {
    return along(men & leftwards, 2 * left) | along(men & rightwards, 2 * right);
  };
  const Bitboard forks = (landings(own) | landings(landings(own))) & leftwards & rightwards;
  if ((forks | (own & position.kings)).any()) return count_one_by_one(position);

  const int steps = (own & along(empty, -left)).count() + (own & along(empty, -right)).count();
  const int jumps = (own & leftwards).count() + (own & rightwards).count();
  return jumps + steps * static_cast<int>(jumps == 0);
}

template <Color Mover>
[[gnu::flatten]] int count_two_plies(Position position) {
  position.side_to_move = Mover;  // This makes the side a compile-time constant.
  int leaves = 0;
  for_each_play(position,
                [&](const Play& play) { leaves += count_plays<~Mover>(position.after(play)); });
  return leaves;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth) {
  if (depth <= 1) return depth == 1 ? position.legal_moves().size() : 1;
  if (depth == 2)
    return static_cast<std::uint64_t>(position.side_to_move == Color::white
                                          ? count_two_plies<Color::white>(position)
                                          : count_two_plies<Color::black>(position));
  std::uint64_t leaves = 0;
  for_each_play(position,
                [&](const Play& play) { leaves += perft(position.after(play), depth - 1); });
  return leaves;
}

}  // namespace ajeeb::checkers
