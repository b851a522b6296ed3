#include "bridge/games/game_change.hpp"

namespace ajeeb::games {
namespace {

/// A GUI that sends only a FEN each turn is this far ahead of the last one.
constexpr int most_unstated_plies = 2;

/// The change, if both games have the same position at these plies.
std::optional<GameChange> change_from_meeting(const Game& before, std::size_t old_ply,
                                              const Game& after, std::size_t new_ply) {
  if (before.snapshot(old_ply) != after.snapshot(new_ply)) return std::nullopt;
  while (old_ply < before.plies() && new_ply < after.plies() &&
         before.snapshot(old_ply + 1) == after.snapshot(new_ply + 1)) {
    ++old_ply;
    ++new_ply;
  }
  const std::size_t taken_back = before.plies() - old_ply;
  if (taken_back > GameChange::most_taken_back) return GameChange{.jump = true};
  return GameChange{.taken_back = taken_back, .played = snapshots_after(after, new_ply)};
}

}  // namespace

bool play_towards(Game& game, const Snapshot& goal, int plies) {
  if (game.now() == goal) return true;
  if (plies == 0 || game.ending()) return false;
  for (const std::string& move : game.legal_moves()) {
    game.play(move);
    if (play_towards(game, goal, plies - 1)) return true;
    game.undo();
  }
  return false;
}

std::vector<Snapshot> snapshots_after(const Game& game, std::size_t ply) {
  std::vector<Snapshot> snapshots;
  while (ply < game.plies()) snapshots.push_back(game.snapshot(++ply));
  return snapshots;
}

GameChange find_change(const Game& before, const Game& after) {
  if (const auto change = change_from_meeting(before, 0, after, 0)) return *change;

  // The new game starts within the old one, or the old one within the new.
  for (std::size_t ply = before.plies(); ply > 0; --ply) {
    if (const auto change = change_from_meeting(before, ply, after, 0)) return *change;
  }
  for (std::size_t ply = after.plies(); ply > 0; --ply) {
    if (const auto change = change_from_meeting(before, 0, after, ply)) return *change;
  }

  // Missing plies cannot be inferred in a game whose moves may fail.
  if (before.has_secrets()) return {.jump = true};
  const std::unique_ptr<Game> bridged = before.clone();
  if (!play_towards(*bridged, after.snapshot(0), most_unstated_plies)) return {.jump = true};
  GameChange change{.played = snapshots_after(*bridged, before.plies())};
  for (const Snapshot& snapshot : snapshots_after(after, 0)) change.played.push_back(snapshot);
  return change;
}

}  // namespace ajeeb::games
