#include "engine/perft/chess.hpp"

#include "engine/perft/lanes.hpp"
#include "engine/perft/plain_counter.hpp"

#ifdef AJEEB_HAS_LANES
#include "engine/perft/simd_counter.hpp"
#endif

namespace ajeeb::chess {
namespace {

/// Nearly all the time is spent here, so it has a loop of its own with no test of the depth.
template <class Counter>
[[gnu::noinline, gnu::flatten]] void add_children(Board board, Counter& counter) {
  counter.add_children(board);
}

/// Gives `counter` every board that is `plies` moves below `board`.
template <Color Us, class Counter>
[[gnu::noinline]] void add_descendants(const Board& board, int plies, Counter& counter) {
  if (plies == 1) return add_children(board, counter);
  for_each_child<Us>(board,
                     [&](const Board& next) { add_descendants<~Us>(next, plies - 1, counter); });
}

template <class Counter>
std::uint64_t count_with(const Position& position, int depth) {
  if (depth == 1) return count_moves<Counter::side>(position.board());
  Counter counter;
  if (position.side_to_move() == Color::white) {
    add_descendants<Color::white>(position.board(), depth - 1, counter);
  } else {
    add_descendants<Color::black>(position.board(), depth - 1, counter);
  }
  return counter.total();
}

template <template <Color> class Counter>
std::uint64_t count_leaves(const Position& position, int depth) {
  if (depth <= 0) return 1;
  const Color last_mover = depth % 2 == 1 ? position.side_to_move() : ~position.side_to_move();
  return last_mover == Color::white ? count_with<Counter<Color::white>>(position, depth)
                                    : count_with<Counter<Color::black>>(position, depth);
}

}  // namespace

#ifdef AJEEB_HAS_LANES

std::string_view name_of(PerftGenerator generator) {
  return generator == PerftGenerator::simd ? simd::instruction_set : "plain";
}

std::uint64_t perft(const Position& position, int depth, PerftGenerator generator) {
  return generator == PerftGenerator::simd ? count_leaves<simd::Counter>(position, depth)
                                           : count_leaves<PlainCounter>(position, depth);
}

#else

std::string_view name_of(PerftGenerator /*generator*/) { return "plain"; }

std::uint64_t perft(const Position& position, int depth, PerftGenerator /*generator*/) {
  return count_leaves<PlainCounter>(position, depth);
}

#endif

}  // namespace ajeeb::chess
