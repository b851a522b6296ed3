#include <fmt/core.h>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/web_client.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::benchmark {
namespace {

constexpr std::size_t open_pages = 50;

/// From sending `move` on one page until the last has read the scene that shows it.
double milliseconds_to_all(std::vector<test::WebClient>& pages, std::size_t mover,
                           const std::string& move, const std::string& fen) {
  return 1000 * seconds_for([&] {
           pages[mover].send(R"({"do":"play","move":")" + move + "\"}");
           for (test::WebClient& page : pages) {
             while (page.receive().find(fen) == std::string::npos) page.received.clear();
           }
         });
}

}  // namespace

void pages() {
  const test::BridgeFixture fixture;
  const auto daemon = fixture.serve();
  std::vector<test::WebClient> pages;
  while (pages.size() < open_pages) pages.emplace_back(test::page_port(*daemon)).open_page();

  test::Rng rng(1);
  std::vector<double> delays;
  for (int round = 0; round < 3; ++round) {
    pages.front().ask(R"({"do":"new","people":"both"})");
    for (chess::Game game(chess::Position::initial());
         game.moves().size() < 120 && !game.ending();) {
      const chess::Move move = test::random_move(rng, game.position());
      game.play(move);
      delays.push_back(milliseconds_to_all(pages, delays.size() % open_pages,
                                           to_uci(move, chess::Castling::orthodox),
                                           to_fen(game.position())));
    }
  }
  fmt::print(
      "pages: a move reaches all {} in {:.1f} ms at the median of {} moves, and {:.1f} ms at "
      "worst\n",
      open_pages, median(delays), delays.size(), *std::max_element(delays.begin(), delays.end()));
}

}  // namespace ajeeb::benchmark
