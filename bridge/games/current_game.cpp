#include "bridge/games/current_game.hpp"

#include "engine/text/errors.hpp"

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

std::string describe(GameOwner owner) {
  constexpr chess::EnumArray<GameOwner, const char*, 3> names = {"a GUI", "the console or the page",
                                                                 "a replay"};
  return names[owner];
}

void CurrentGame::take_control(ClientId client_id, GameOwner owner, bool replace) {
  if (controlling_ == client_id) return;
  require_unreserved();
  // Starting a game in a GUI counts as asking to replace the current game.
  change_owner(owner, replace || owner == GameOwner::gui);
  controlling_ = client_id;
}

void CurrentGame::give_to_people(bool replace) { change_owner(GameOwner::people, replace); }

void CurrentGame::change_owner(GameOwner owner, bool replace) {
  require_uncontrolled();
  if (!replace) require_replaceable();
  owner_ = owner;
}

// A replay may always be replaced, because it can be played again from its file.
void CurrentGame::require_replaceable() const {
  if (owner_ != GameOwner::replay && is_unfinished(*game_)) {
    throw InputError("there is an unfinished game from " + describe(owner_) +
                     ". Add --replace to end it");
  }
}

void CurrentGame::require_uncontrolled() const {
  if (controlling_)
    throw InputError(describe(owner_) + " is already playing. Try again when it has finished");
}

void CurrentGame::require_unreserved() const {
  if (reserving_) throw InputError("the console is already playing. Quit it first");
}

void CurrentGame::leave(ClientId client_id) {
  if (controlling_ == client_id) controlling_.reset();
  if (reserving_ == client_id) reserving_.reset();
}

void CurrentGame::set_game(std::unique_ptr<Game> game, MovedByHand by_hand, GameIdentity identity) {
  GameChange change = find_change(*game_, *game);
  change.another_game = identity == GameIdentity::another_game;
  game_ = std::move(game);
  for (GameObserver* const observer : observers_) observer->show(*game_, change, by_hand);
}

}  // namespace ajeeb::games
