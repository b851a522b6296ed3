#include "bridge/games/current_game.hpp"

#include "engine/text/errors.hpp"

namespace ajeeb::games {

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
