#include "engine/cli/perft_suite.hpp"

#include "tests/support/catch.hpp"

namespace ajeeb::cli {
namespace {

using test::has;

TEST_CASE("A perft suite gives each count with its line") {
  const auto checks = parse_perft_suite("\n4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66\n",
                                        chess::Castling::orthodox);
  REQUIRE(checks.size() == 2);
  CHECK(checks[1].line == 2);
  CHECK(checks[1].depth == 2);
  CHECK(checks[1].leaves == 66);
}

TEST_CASE("A bad line of a perft suite is named") {
  for (const char* const epd :
       {"\nrubbish ;D1 5", "\n4k3/8/8/8/8/8/8/4K3 w ;D1 many", "\n4k3/8/8/8/8/8/8/4K3 w"}) {
    CHECK_THROWS_WITH(parse_perft_suite(epd, chess::Castling::orthodox), has("line 2"));
  }
}

}  // namespace
}  // namespace ajeeb::cli
