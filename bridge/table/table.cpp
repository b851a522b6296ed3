#include "bridge/table/table.hpp"

#include "engine/text/errors.hpp"

namespace ajeeb::table {

std::string describe(Seat seat) {
  constexpr chess::EnumArray<Seat, const char*, 3> names = {"a GUI", "the console or the page",
                                                            "a replay"};
  return names[seat];
}

void Table::take_seat(ClientId client_id, Seat seat, bool replace) {
  if (driver_ == client_id) return;
  require_unreserved();
  // A GUI's user has asked, by starting a game there.
  change_owner(seat, replace || seat == Seat::gui);
  driver_ = client_id;
}

void Table::seat_people(bool replace) { change_owner(Seat::people, replace); }

void Table::change_owner(Seat seat, bool replace) {
  require_no_driver();
  if (!replace) require_replaceable();
  owner_ = seat;
}

// A replay can be had again from its file.
void Table::require_replaceable() const {
  if (owner_ != Seat::replay && is_unfinished(*game_)) {
    throw InputError("an unfinished game from " + describe(owner_) +
                     " is on the table; add --replace to end it");
  }
}

void Table::require_no_driver() const {
  if (driver_) throw InputError(describe(owner_) + " is already playing at the table");
}

void Table::require_unreserved() const {
  if (reserving_) throw InputError("the console is already playing at the table");
}

void Table::leave(ClientId client_id) {
  if (driver_ == client_id) driver_.reset();
  if (reserving_ == client_id) reserving_.reset();
}

std::unique_ptr<games::Game> Table::game_with_missed_move(std::string_view move) const {
  if (owner_ != Seat::gui) require_no_driver();
  require_unreserved();
  if (game_->ending()) throw InputError("the game is over: " + game_->result()->text());
  std::unique_ptr<games::Game> game = game_->clone();
  game->play(move);
  return game;
}

void Table::set_game(std::unique_ptr<games::Game> game, Hands hands, Identity identity) {
  Change change = find_change(*game_, *game);
  change.another_game = identity == Identity::another_game;
  game_ = std::move(game);
  for (Mirror* const mirror : mirrors_) mirror->show(*game_, change, hands);
}

}  // namespace ajeeb::table
