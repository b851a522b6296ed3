// The part of GameSession that shows a game whose referee is a server.

#include "bridge/session/game_session.hpp"

namespace ajeeb::session {

void GameSession::require_offline() const {
  if (!is_online()) return;
  if (online_->id.empty()) throw InputError("a game on Lichess is being found; cancel that first");
  if (clocks_.times() && remote_->is_followed())
    throw InputError("a game on Lichess is running; finish it or resign first");
}

void GameSession::await_online_game(bool replace) {
  require_offline();
  current_game_.give_to_people(replace);
  std::unique_ptr<games::Game> game = games::make_game({});
  settings_.follow(game->record());
  online_.emplace();
  undone_.clear();
  engine_.forget_game();
  clocks_.set(std::nullopt);
  first_move_.set(std::nullopt);
  const bool doubt = may_be_set_back_by_hand(*game);
  put(std::move(game), moved_by_hand(), doubt, games::GameIdentity::another_game);
  go_on();
}

void GameSession::stop_awaiting() {
  if (!online_ || !online_->id.empty()) return;
  online_.reset();
  go_on();
}

void GameSession::show_online(const OnlineGame& online) {
  std::unique_ptr<games::Game> game = games::make_game(online.record);
  const bool is_same = online_ && online_->id == online.summary.id;
  current_game_.give_to_people(true);
  settings_.follow(online.record);
  settings_.people = name_of(online.summary.side);
  online_ = online.summary;
  clocks_.set(online.clocks);
  if (online.clocks) clocks_.run(online.clocks->running);
  first_move_.set(online.first_move);
  if (online.first_move) first_move_.run(online.first_move->running);
  // Whatever is new was played elsewhere, so nobody has made it on the board.
  if (!is_same || game->record() != current_game_.game().record())
    put(std::move(game), {}, false,
        is_same ? games::GameIdentity::same_game : games::GameIdentity::another_game);
  draw_offer_ = online.draw_offer;
  go_on();
}

void GameSession::show_lobby(Lobby lobby) {
  if (lobby == lobby_) return;
  lobby_ = std::move(lobby);
  go_on();
}

}  // namespace ajeeb::session
