#include "engine/search/transposition_table.hpp"

#include "tests/support/catch.hpp"

namespace ajeeb::search {
namespace {

TEST_CASE("A stored mate keeps its distance from the position") {
  TranspositionTable table(1);
  table.store(42, 3, {chess::Move::none(), mate_at(8), 5, Bound::exact});
  CHECK(table.probe(42, 1).value().score == mate_at(6));
  CHECK_FALSE(table.probe(43, 1));
  table.clear();
  CHECK_FALSE(table.probe(42, 1));
}

TEST_CASE("An entry comes back whole and keeps its move until it is given another") {
  const chess::Move move(chess::Square::e2, chess::Square::e4);
  TranspositionTable table(1);
  table.store(7, 0, {move, -55, 9, Bound::lower, 31, true});
  const TTEntry entry = table.probe(7, 0).value();
  CHECK((entry.move == move && entry.score == -55 && entry.depth == 9 &&
         entry.bound == Bound::lower && entry.evaluation == 31 && entry.was_pv));
  table.store(7, 0, {chess::Move::none(), 0, 1, Bound::upper});
  CHECK(table.probe(7, 0).value().depth == 9);
  table.store(7, 0, {chess::Move::none(), 0, 10, Bound::upper});
  CHECK((table.probe(7, 0).value().depth == 10 && table.probe(7, 0).value().move == move));

  table.store(8, 5, {.evaluation = 12});
  CHECK(table.probe(8, 2).value().score == no_score);
  CHECK_FALSE(table.probe(8, 2).value().refines(0));
}

// Keys that differ only in their low half share a bucket.
TEST_CASE("A full bucket gives up its shallowest entry unless another is old") {
  TranspositionTable table(1);
  const auto store = [&](chess::Key key, int depth) {
    table.store(key, 0, {chess::Move::none(), 0, depth, Bound::exact});
  };
  store(1, 10);
  for (int searches = 0; searches < 2; ++searches) table.begin_search();
  for (const chess::Key key : {2U, 3U, 4U, 5U}) store(key, 3 + static_cast<int>(key));
  store(6, 4);
  CHECK_FALSE(table.probe(1, 0));
  store(7, 20);
  CHECK_FALSE(table.probe(6, 0));
  for (const chess::Key key : {2U, 3U, 4U, 5U, 7U}) CHECK(table.probe(key, 0));
  CHECK(table.hashfull() == 5);
}

}  // namespace
}  // namespace ajeeb::search
