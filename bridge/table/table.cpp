#include "bridge/table/table.hpp"

#include "engine/text/errors.hpp"

namespace ajeeb::table {
namespace {

std::string describe(Seat seat) {
  constexpr chess::EnumArray<Seat, const char*, 3> names = {"a GUI", "the console", "a replay"};
  return names[seat];
}

}  // namespace

void Table::take_seat(Visitor visitor, Seat seat, const Game& game, bool replace) {
  if (driver_ == visitor) return;
  if (driver_) throw InputError(describe(owner_) + " is already playing at the table");

  // A GUI's user has asked, by starting a game there. A replay can be had again from its file.
  const bool may_replace = replace || seat == Seat::gui || owner_ == Seat::replay;
  const bool resumes = seat == owner_ && game.record() == game_->record();
  if (!may_replace && !resumes && is_unfinished(*game_)) {
    throw InputError("an unfinished game from " + describe(owner_) +
                     " is on the table; add --replace to end it");
  }
  driver_ = visitor;
  owner_ = seat;
}

void Table::leave(Visitor visitor) {
  if (driver_ == visitor) driver_.reset();
}

std::unique_ptr<Game> Table::game_with_missed_move(std::string_view move) const {
  if (driver_ && owner_ != Seat::gui)
    throw InputError(describe(owner_) + " is playing at the table");
  std::unique_ptr<Game> game = game_->clone();
  game->play(move);
  return game;
}

void Table::set_game(std::unique_ptr<Game> game, Hands hands) {
  const Change change = find_change(*game_, *game);
  game_ = std::move(game);
  for (Mirror* const mirror : mirrors_) mirror->show(*game_, change, hands);
}

}  // namespace ajeeb::table
