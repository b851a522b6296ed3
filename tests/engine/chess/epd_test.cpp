#include "engine/chess/epd.hpp"

#include "engine/text/encoding.hpp"
#include "engine/text/words.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::chess {
namespace {

/// Each line as its number, its FEN and its operations.
std::string digest_of(const std::string& epd) {
  std::string digest;
  read_epd(text::decode(epd), Castling::orthodox, [&](const EpdLine& line) {
    digest += std::to_string(line.number) + ' ' + to_fen(line.position) + '|' +
              text::join({line.operations.begin(), line.operations.end()}, "|") + '\n';
  });
  return digest;
}

TEST_CASE("A line of EPD has its operations with or without the counters of a FEN") {
  CHECK(digest_of("# a title\n\n 4k3/8/8/8/8/8/8/4K2R\tw K \u2013 bm O-O; id \"a\";\n"
                  "4k3/8/8/8/8/8/8/4K3 b - - 3 9 ;D1 5\n\x1A") ==
        "3 4k3/8/8/8/8/8/8/4K2R w K - 0 1|bm O-O|id \"a\"\n4 4k3/8/8/8/8/8/8/4K3 b - - 3 9|D1 5\n");
  CHECK_THROWS_WITH(digest_of("\n4k3/8 w - -"), test::has("line 2"));
}

TEST_CASE("A semicolon in quotes ends no operation of EPD") {
  const std::string fen = "4k3/8/8/8/8/8/8/4K3 b - - 3 9";
  CHECK(digest_of(fen + " c0 \"old; D1 4\"; D1 5") == "1 " + fen + "|c0 \"old; D1 4\"|D1 5\n");
  CHECK(digest_of(fen + " c0 \"open; D1 5") == "1 " + fen + "|c0 \"open|D1 5\n");
}

}  // namespace
}  // namespace ajeeb::chess
