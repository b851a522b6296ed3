#include "bridge/table/change.hpp"

namespace ajeeb::table {
namespace {

/// A GUI that sends only a FEN each turn is this far ahead of the last one.
constexpr int most_unstated_plies = 2;

/// For two games that pass through the same position, at these plies.
std::optional<Change> change_from_meeting(const games::Game& before, std::size_t old_ply,
                                          const games::Game& after, std::size_t new_ply) {
  if (before.snapshot(old_ply) != after.snapshot(new_ply)) return std::nullopt;
  while (old_ply < before.plies() && new_ply < after.plies() &&
         before.snapshot(old_ply + 1) == after.snapshot(new_ply + 1)) {
    ++old_ply;
    ++new_ply;
  }
  const std::size_t taken_back = before.plies() - old_ply;
  if (taken_back > Change::most_taken_back) return Change{.jump = true};
  return Change{.taken_back = taken_back, .played = snapshots_after(after, new_ply)};
}

}  // namespace

bool play_towards(games::Game& game, const games::Snapshot& goal, int plies) {
  if (game.now() == goal) return true;
  if (plies == 0 || game.ending()) return false;
  for (const std::string& move : game.legal_moves()) {
    game.play(move);
    if (play_towards(game, goal, plies - 1)) return true;
    game.undo();
  }
  return false;
}

std::vector<games::Snapshot> snapshots_after(const games::Game& game, std::size_t ply) {
  std::vector<games::Snapshot> snapshots;
  while (ply < game.plies()) snapshots.push_back(game.snapshot(++ply));
  return snapshots;
}

Change find_change(const games::Game& before, const games::Game& after) {
  if (const auto change = change_from_meeting(before, 0, after, 0)) return *change;

  // The new game starts within the old one, or the old one within the new.
  for (std::size_t ply = before.plies(); ply > 0; --ply) {
    if (const auto change = change_from_meeting(before, ply, after, 0)) return *change;
  }
  for (std::size_t ply = after.plies(); ply > 0; --ply) {
    if (const auto change = change_from_meeting(before, 0, after, ply)) return *change;
  }

  // Plies that were never stated cannot be guessed in a game whose moves may fail.
  if (before.has_secrets()) return {.jump = true};
  const std::unique_ptr<games::Game> bridged = before.clone();
  if (!play_towards(*bridged, after.snapshot(0), most_unstated_plies)) return {.jump = true};
  Change change{.played = snapshots_after(*bridged, before.plies())};
  for (const games::Snapshot& snapshot : snapshots_after(after, 0))
    change.played.push_back(snapshot);
  return change;
}

}  // namespace ajeeb::table
