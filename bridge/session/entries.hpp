// The moves of a game, as a scene lists them. A game may be very long and changes only at its end,
// so successive scenes share the entries that they have in common.
#pragma once

#include <boost/describe.hpp>
#include <memory>

#include "bridge/games/game.hpp"

namespace ajeeb::session {

/// A move that was made, or tried.
struct Entry {
  int number = 0;
  games::Side side = games::Side::white;
  games::MoveDescription description;
  std::string failure;
  std::string report;  ///< "12... Nxe5 is refused"
  std::string board;   ///< The placement after the move.

  bool operator==(const Entry&) const = default;
};
BOOST_DESCRIBE_STRUCT(Entry, (), (number, side, description, failure, report, board))

using SharedEntry = std::shared_ptr<const Entry>;
using Entries = std::vector<SharedEntry>;

/// The entries of `game`, without the first `skipped`.
[[nodiscard]] std::vector<Entry> entries_after(const games::Game& game, std::size_t skipped);

/// How many entries the two lists have in common at their start.
[[nodiscard]] std::size_t count_common(const Entries& first, const Entries& second);

/// Lists the entries of a game that changes, and describes each move only once.
class EntryCache {
 public:
  [[nodiscard]] const Entries& of(const games::Game& game);

 private:
  games::GameRecord record_;
  Entries entries_;  ///< One for each move of `record_`.
};

}  // namespace ajeeb::session
