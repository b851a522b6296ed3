#include "bridge/web/scene_updates.hpp"

#include <deque>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::web {
namespace {

std::vector<session::Entry> listed(const session::Entries& entries) {
  std::vector<session::Entry> list;
  list.reserve(entries.size());
  for (const session::SharedEntry& entry : entries) list.push_back(*entry);
  return list;
}

/// Mostly plays a move, but sometimes takes some back, or begins another game.
void change_at_random(std::unique_ptr<games::Game>& game, test::Rng& rng) {
  if (!game || game->result() || rng.one_in(150)) {
    chess::Rng deals(rng.below(1000));
    game =
        games::begin_game({.kind = games::kinds()[rng.below(games::kinds().size())].name}, deals);
  } else if (rng.one_in(20)) {
    for (std::size_t left = rng.below(12); left > 0 && game->plies() > 0; --left) game->undo();
  } else {
    const std::vector<std::string> moves = game->legal_moves();
    game->play(moves[rng.below(moves.size())]);
  }
}

TEST_CASE("A page that misses scenes still lists the moves of each scene that it gets") {
  struct Sent {
    SceneUpdates::Update update;
    std::vector<session::Entry> expected;
  };
  test::Rng rng(1);
  std::unique_ptr<games::Game> game;
  session::EntryCache cache;
  SceneUpdates updates;
  std::deque<Sent> unsent;
  session::Scene at_bridge;
  session::Scene at_page;
  std::size_t longest_game = 0;
  std::size_t most_sent = 0;

  for (int step = 0; step < 1500; ++step) {
    change_at_random(game, rng);
    const session::Scene now{.view = view_of(*game, cache)};
    Sent sent{updates.next(at_bridge, now), session::entries_after(*game, 0)};
    at_bridge = now;
    longest_game = std::max(longest_game, sent.expected.size());
    most_sent = std::max(most_sent, sent.update.scene.view.entries.size());

    // A socket replaces an unsent message of the same topic.
    if (!unsent.empty() && unsent.back().update.topic == sent.update.topic) unsent.pop_back();
    unsent.push_back(std::move(sent));
    for (; !unsent.empty() && rng.one_in(4); unsent.pop_front()) {
      unsent.front().update.scene.restore_entries(at_page);
      at_page = unsent.front().update.scene;
      REQUIRE(listed(at_page.view.entries) == unsent.front().expected);
    }
  }
  CHECK(longest_game > 60);
  CHECK(most_sent <= 8);
}

}  // namespace
}  // namespace ajeeb::web
