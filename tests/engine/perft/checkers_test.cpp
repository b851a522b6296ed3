#include "engine/perft/checkers.hpp"

#include "tests/support/catch.hpp"

namespace ajeeb::checkers {
namespace {

TEST_CASE("Perft of checkers gives the published counts") {
  int depth = 0;
  for (const std::uint64_t leaves : {7U, 49U, 302U, 1469U, 7361U, 36768U, 179740U, 845931U})
    CHECK(perft(Position::initial(), ++depth) == leaves);
}

}  // namespace
}  // namespace ajeeb::checkers
