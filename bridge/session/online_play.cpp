#include "bridge/session/online_play.hpp"

namespace ajeeb::session {

OnlinePlay::OnlinePlay(platform::Scheduler& scheduler, PlayContext& context,
                       const SavedSession& saved, std::function<void()> on_begin)
    : context_(context),
      on_begin_(std::move(on_begin)),
      summary_(saved.online),
      clocks_(scheduler, context.on_change),
      first_move_(scheduler, context.on_change) {
  if (summary_) clocks_.set(saved.clocks);
}

void OnlinePlay::require_opponent() const {
  context_.require_unended();
  if (is_awaiting()) throw InputError("no opponent has been found yet");
}

void OnlinePlay::require_persons_turn() const {
  require_opponent();
  if (!context_.is_person(context_.mover())) throw InputError("it is your opponent's move");
  if (!lobby_.has_token)
    throw InputError("this game is on Lichess. Start Ajeeb with your Lichess token to continue it");
  if (!lobby_.fault.empty()) throw InputError(lobby_.fault);
}

void OnlinePlay::play(const std::string& typed) {
  require_persons_turn();
  make_move(context_.game().display().read_move(typed), context_.moved_by_hand());
}

// No side is marked as moved by hand here, because the sensor tells the arm what is on the board.
void OnlinePlay::follow_board(std::size_t kept, const std::vector<std::string>& moves) {
  if (kept != context_.game().plies() || moves.size() != 1) return undo();
  require_persons_turn();
  make_move(moves.front(), {});
}

void OnlinePlay::make_move(const std::string& move, games::MovedByHand by_hand) {
  std::unique_ptr<games::Game> game = context_.game().clone();
  game->play(move);
  context_.set_game({std::move(game), by_hand});
}

void OnlinePlay::end_from_board(games::Ending /*ending*/) {
  require_opponent();
  throw InputError("Lichess decides the result of this game");
}

std::string OnlinePlay::draw(const Draw& request) {
  require_opponent();
  const bool is_offered = draw_offer_ && !context_.is_person(*draw_offer_);
  if (!request.wanted && !is_offered) throw InputError("no draw has been offered");
  server_->send_draw(request.wanted);
  return is_offered || !context_.game().claimable_draw().empty() ? "" : "You offer a draw.";
}

void OnlinePlay::resign(std::optional<games::Side> side) {
  require_opponent();
  context_.require_may_resign(side);
  server_->send_resignation();
}

void OnlinePlay::undo() { throw InputError("a move cannot be taken back in an online game"); }

void OnlinePlay::advise() {
  if (!is_running()) context_.require_unended();
  throw InputError(no_help_online);
}

void OnlinePlay::require_may_leave() const {
  if (is_awaiting())
    throw InputError("Ajeeb is looking for a game on Lichess. Cancel that search first");
  if (is_running() && clocks_.times() && server_->is_reachable())
    throw InputError("a game on Lichess is running. Finish it or resign first");
}

void OnlinePlay::leave() {
  summary_.reset();
  draw_offer_.reset();
  clocks_.set(std::nullopt);
  first_move_.set(std::nullopt);
}

void OnlinePlay::await_game(bool replace) {
  require_may_leave();
  context_.current_game.give_to_people(replace);
  on_begin_();
  leave();
  summary_.emplace();
  std::unique_ptr<games::Game> game = games::make_game({});
  context_.settings.follow(*game);
  context_.start_game(std::move(game));
  context_.on_change();
}

void OnlinePlay::stop_awaiting() {
  if (!is_awaiting()) return;
  leave();
  context_.on_change();
}

void OnlinePlay::show(const OnlineGame& online) {
  // No side is marked as moved by hand, because any new move was played on the server.
  NextGame next{games::make_game(online.record)};
  const bool is_new = !summary_ || summary_->id != online.summary.id;
  context_.current_game.give_to_people(true);
  if (is_new) {
    on_begin_();
    next.identity = games::GameIdentity::another_game;
  }
  context_.settings.follow(*next.game);
  context_.settings.people = name_of(online.summary.side);
  summary_ = online.summary;
  clocks_.set(online.clocks);
  first_move_.set(online.first_move);
  draw_offer_ = online.draw_offer;
  if (is_new || next.game->record() != context_.game().record()) context_.set_game(std::move(next));
  context_.on_change();
}

void OnlinePlay::show_lobby(Lobby lobby) {
  if (lobby == lobby_) return;
  lobby_ = std::move(lobby);
  context_.on_change();
}

void OnlinePlay::add_to(Scene& scene) const {
  games::Tags players = roster();
  scene.opponent.name = players[summary_.value().side == games::Side::white ? "Black" : "White"];
  scene.online = summary_;
  scene.clocks = clocks_.times();
  if (!is_awaiting() && !context_.has_ended()) {
    scene.turn = context_.is_person(context_.mover()) ? Turn::person : Turn::engine;
    scene.draw_offer = draw_offer_;
  }
  if (!is_running()) return;
  scene.first_move = first_move_.times();
  scene.view.opening.clear();  // The name of the opening is hidden, for fair play.
}

void OnlinePlay::add_to(SavedSession& saved) const {
  saved.clocks = clocks_.to_save();
  if (!is_awaiting()) saved.online = summary_;
}

}  // namespace ajeeb::session
