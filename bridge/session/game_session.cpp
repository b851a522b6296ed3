#include "bridge/session/game_session.hpp"

#include <fmt/chrono.h>

#include "bridge/platform/overloaded.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "engine/chess/chess960.hpp"
#include "engine/chess/fen.hpp"

namespace ajeeb::session {

using games::GameOwner;
using games::Side;

namespace {

std::string date_today() { return fmt::format("{:%Y.%m.%d}", fmt::localtime(std::time(nullptr))); }

}  // namespace

GameSession::GameSession(platform::Scheduler& scheduler, games::CurrentGame& current_game,
                         GameSettings settings, OwnPieces own_pieces, const Progress& progress,
                         Callbacks callbacks)
    : current_game_(current_game),
      callbacks_(std::move(callbacks)),
      settings_(std::move(settings)),
      own_pieces_(own_pieces),
      is_loaded_(progress.is_loaded),
      engine_(scheduler, callbacks_.engines, [this] { return situation(); },
              {[this](const std::string& move) {
                 play_for_engine(move);
                 go_on();
               },
               [this] { go_on(); }, callbacks_.tell}),
      clocks_(scheduler, [this] { on_clock_alarm(); }),
      first_move_(scheduler, [this] { go_on(); }),
      blunder_check_(scheduler, callbacks_.engines.at("")),
      warning_lapse_(scheduler),
      online_(progress.online) {
  clocks_.set(progress.clocks);
}

GameSession::Progress GameSession::progress() const {
  Progress progress{.is_loaded = is_loaded_};
  if (const auto now = clocks_.times_now()) progress.clocks = {now->left, now->increment};
  if (online_ && !online_->id.empty()) progress.online = online_;
  return progress;
}

std::string GameSession::handle(ClientId client_id, const Request& request) {
  if (std::holds_alternative<FollowScene>(request)) return "";
  if (std::holds_alternative<ExportGame>(request)) return pgn();
  std::string answer;
  std::visit(
      Overloaded{[](FollowScene) {}, [](ExportGame) {}, [&](StartEngine) { engine_.prepare(); },
                 [&](JoinGame) { join(client_id); },
                 [&](const OpenConsole& console) {
                   open_console(client_id, console.options, console.play_options);
                 },
                 [&](const NewGame& game) {
                   require_revision(game.revision);
                   begin(game.options, play_options(), rng_);
                 },
                 [&](const LoadGame& loading) { load(loading.game, loading.options); },
                 [&](const PlayMove& move) {
                   require_revision(move.revision);
                   play_typed(move.move);
                 },
                 [&](const Undo& takeback) {
                   require_revision(takeback.revision);
                   undo();
                 },
                 [&](Redo) { redo(); }, [&](const Resign& resignation) { resign(resignation); },
                 [&](AnswerWarning reply) { answer_warning(reply.is_sure); },
                 [&](const Draw& offer) {
                   require_revision(offer.revision);
                   answer = draw(offer);
                 },
                 [&](Advise) { advise(); },
                 [&](SetOwnPieces choice) {
                   current_game_.require_uncontrolled();
                   own_pieces_ = {choice.by_hand, choice.by_hand};
                 }},
      request);
  go_on();
  return answer;
}

void GameSession::require_revision(SeenRevision revision) const {
  if (revision && revision != revision_) throw InputError("the game has changed meanwhile");
}

void GameSession::configure(const GameOptions& game_options, PlayOptions play_options) {
  const GameSettings settings = game_options.applied_to(settings_);
  engine_.check(game_options, {*games::make_game({}), settings, play_options, Turn::nobody});
  settings_ = settings;
  follow_hands(game_options);
  play_options_ = std::move(play_options);
  if (game_options.clock && current_game_.owner() == GameOwner::people && !online_ &&
      current_game_.game().plies() == 0)
    begin({.start = current_game_.game().record().start}, play_options_, rng_);
  go_on();
}

void GameSession::join(ClientId client_id) {
  engine_.prepare();
  present_.insert(client_id);
  const bool fresh = current_game_.owner() == GameOwner::replay && !current_game_.is_controlled() &&
                     current_game_.game().record() == games::make_game({})->record();
  if (!fresh) return;
  current_game_.give_to_people(false);
  settings_.follow(current_game_.game().record());
  if (settings_.clock.is_timed()) begin({}, play_options(), rng_);
}

void GameSession::join_from_board() {
  join(std::numeric_limits<ClientId>::max());
  go_on();
}

void GameSession::follow_board(std::size_t kept, const std::vector<std::string>& moves) {
  require_our_game();
  if (online_ && (kept != current_game_.game().plies() || moves.size() != 1))
    throw InputError("in a game online, a move cannot be taken back");
  if (online_) require_persons_turn();
  std::unique_ptr<games::Game> game = current_game_.game().clone();
  while (game->plies() > kept) game->undo();
  const std::unique_ptr<const games::Game> before = game->clone();
  for (const std::string& move : moves) game->play(move);
  if (!moves.empty()) enter_players(*game);
  moves.empty() ? undone_.push_back(current_game_.game().record()) : undone_.clear();
  // The arm is told what the board shows by the sensor, and not by whose move it was.
  put(std::move(game), {});
  if (moves.size() == 1 && warns() && player(before->now().to_move).is_person() && !has_ended())
    check_for_blunder(*before, moves.front(), true);
  go_on();
}

void GameSession::begin_from_board(const std::string& start) {
  begin({.kind = current_game_.game().kind().name,
         .start = start,
         .replace = true,
         .chess960 = settings_.chess960 && !start.empty()},
        play_options(), rng_);
  go_on();
}

void GameSession::end_from_board(games::Ending ending) {
  require_unended();
  if (online_) throw InputError("Lichess decides the result of this game");
  end(ending);
  go_on();
}

void GameSession::open_console(ClientId client_id, const GameOptions& game_options,
                               PlayOptions play_options) {
  current_game_.require_unreserved();
  if (!play_options.move_time) play_options.move_time = play_options_.move_time;
  play_options.options.insert(play_options.options.begin(), play_options_.options.begin(),
                              play_options_.options.end());
  chess::Rng rng = play_options.deal_seed ? chess::Rng(*play_options.deal_seed) : rng_;

  const games::Game& game = current_game_.game();
  if (is_online() && !game_options.replace) {
    follow_hands(game_options);
  } else if (current_game_.owner() == GameOwner::people && games::is_unfinished(game) && !online_ &&
             game_options.is_met_by(game.record(),
                                    clocks_.times() ? settings_.clock : TimeControl())) {
    GameOptions resuming = game_options;
    resuming.replace = true;
    adopt(game.clone(), game_options.applied_to(settings_), resuming, play_options,
          games::GameIdentity::same_game);
  } else {
    begin(game_options, play_options, rng);
  }
  rng_ = rng;
  current_game_.reserve(client_id);
  present_.insert(client_id);
  console_ = {client_id, std::move(play_options)};
}

void GameSession::leave(ClientId client_id) {
  const bool was_console = console_ && console_->client_id == client_id;
  if (was_console) {
    console_.reset();
    rng_ = chess::Rng(chess::Rng::fresh_seed());
  }
  present_.erase(client_id);
  if (was_console || present_.empty()) forget_position();
  go_on();
}

void GameSession::begin(const GameOptions& game_options, const PlayOptions& play_options,
                        chess::Rng& rng) {
  const GameSettings settings = game_options.applied_to(settings_);
  if (settings.chess960 && settings.kind != "chess")
    throw InputError("Chess960 shuffles the pieces of chess, not of " + settings.kind);
  const std::string start = settings.chess960 && game_options.start.empty()
                                ? to_fen(chess::chess960_start(rng.below(chess::chess960_starts)))
                                : game_options.start;
  std::unique_ptr<games::Game> game = games::begin_game(settings.terms(start), rng);
  std::optional<ClockTimes> times;
  if (const TimeControl control = settings.clock; control.is_timed()) {
    times = ClockTimes::at_start(control);
    game->set_roster({{"TimeControl", fmt::format("{}+{}", control.initial, control.increment)}});
    game->leave_draws_to_claim(true);
  }
  adopt(std::move(game), settings, game_options, play_options, games::GameIdentity::another_game,
        times);
}

void GameSession::load(const games::GameRecord& record, GameOptions game_options) {
  game_options.replace = true;
  const GameSettings settings = game_options.applied_to(settings_);
  adopt(games::take_up_game(record, settings.people, rng_), settings, game_options, play_options());
  is_loaded_ = true;
}

void GameSession::adopt(std::unique_ptr<games::Game> game, GameSettings settings,
                        const GameOptions& game_options, const PlayOptions& play_options,
                        games::GameIdentity identity, const std::optional<ClockTimes>& times) {
  require_offline();
  settings.follow(game->record());
  const bool changes_opponent = game_options.describes_opponent();
  engine_.check(game_options,
                {*game, changes_opponent ? settings : play_options.applied_to(settings),
                 play_options, Turn::nobody});
  current_game_.give_to_people(game_options.replace);
  if (console_ && changes_opponent) console_->play_options.full_strength = false;
  settings_ = std::move(settings);
  follow_hands(game_options);
  undone_.clear();
  online_.reset();
  if (identity == games::GameIdentity::another_game) clocks_.set(times);
  engine_.forget_game();
  engine_.prepare();
  if (play_options.advise && game->has_secrets() && settings_.people != "both")
    callbacks_.tell("The engine's advice rests on " + settings_.people +
                    "'s values, so keep it from that player.");
  // Nobody has made a loaded game's moves on the board. A new one may be set up by hand, though.
  const games::MovedByHand moved = game->plies() > 0 ? games::MovedByHand{} : moved_by_hand();
  const bool doubt = may_be_set_back_by_hand(*game);
  put(std::move(game), moved, doubt, identity);
}

void GameSession::follow_hands(const GameOptions& game_options) {
  own_pieces_.now = game_options.by_hand.value_or(own_pieces_.now);
  own_pieces_.remembered = own_pieces_.remembered && own_pieces_.now;
}

// Whoever moves their own pieces is likely to put them back, too.
bool GameSession::may_be_set_back_by_hand(const games::Game& next) const {
  return own_pieces_.now && next.plies() < current_game_.game().plies();
}

bool GameSession::can_undo() const {
  const games::Game& game = current_game_.game();
  const std::size_t first_of_ours = player(game.snapshot(0).to_move).is_person() ? 1 : 2;
  return current_game_.owner() == GameOwner::people && !online_ &&
         (game.ending() || game.result_is_recorded() || game.plies() >= first_of_ours);
}

void GameSession::undo() {
  require_our_game();
  if (online_) throw InputError("in a game online, a move cannot be taken back");
  if (!can_undo()) throw InputError("there is no move of yours to take back");
  std::unique_ptr<games::Game> game = current_game_.game().clone();
  undone_.push_back(game->record());
  const bool only_the_result = game->ending() || game->result_is_recorded();
  do {
    game->undo();
  } while (!only_the_result && !player(game->now().to_move).is_person());
  const bool doubt = may_be_set_back_by_hand(*game);
  put(std::move(game), moved_by_hand(), doubt);
}

void GameSession::redo() {
  require_our_game();
  if (undone_.empty()) throw InputError("there is no move to make again");
  games::GameRecord record = std::move(undone_.back());
  undone_.pop_back();
  record.tags = current_game_.game().record().tags;  // They tell of the takeback.
  put(games::make_game(record), {});
}

void GameSession::advise() {
  if (is_online()) throw InputError(no_help_online);
  require_unended();
  if (turn() == Turn::engine) throw InputError("it is the engine's move");
  // Two people share the screen, and the odds of a capture tell of the mover's opponent.
  if (current_game_.game().has_secrets() && settings_.people == "both")
    throw InputError("advice would tell each of you about your own values");
  engine_.prepare();
  engine_.want_advice();
}

std::string GameSession::pgn() const {
  const games::Game& game = current_game_.game();
  games::Tags tags =
      current_game_.owner() == GameOwner::people ? with_players(game) : games::Tags();
  tags.emplace("Date", date_today());
  return records::to_pgn(game, tags);
}

games::Tags GameSession::with_players(const games::Game& game) const {
  games::Tags roster = game.roster();
  for (const Side side : chess::colors) {
    const std::string name = player(side).name();
    if (!name.empty()) roster.emplace(text::capitalised(name_of(side)), name);
  }
  return roster;
}

void GameSession::enter_players(games::Game& game) {
  if (std::exchange(is_loaded_, false)) game.set_roster({{"Date", date_today()}});
  game.set_roster(with_players(game));
}

void GameSession::require_our_game() const {
  current_game_.require_uncontrolled();
  if (current_game_.owner() != GameOwner::people)
    throw InputError("this game is from " + describe(current_game_.owner()) +
                     "; begin a new one to play here");
}

void GameSession::require_unended() const {
  require_our_game();
  if (online_ && online_->id.empty()) throw InputError("no opponent has been found yet");
  if (const auto result = current_game_.game().result(); result && has_ended())
    throw InputError("the game is over: " + result->text());
}

bool GameSession::has_ended() const {
  const games::Game& game = current_game_.game();
  return game.result() && !(game.result_is_recorded() && player(game.now().to_move).is_person());
}

Turn GameSession::turn() const {
  const games::Game& game = current_game_.game();
  if (current_game_.owner() != GameOwner::people || has_ended() || (online_ && online_->id.empty()))
    return Turn::nobody;
  if (player(game.now().to_move).is_person()) return Turn::person;
  return chooses_for_engine() ? Turn::choice : Turn::engine;
}

void GameSession::put(std::unique_ptr<games::Game> game, games::MovedByHand by_hand, bool doubt,
                      games::GameIdentity identity) {
  forget_position();
  ++revision_;
  draw_declined_ = false;
  if (identity == games::GameIdentity::another_game) {
    ++game_number_;
    is_loaded_ = false;
    draw_offer_.reset();
  } else if (!online_) {
    note_moves(*game);
  }
  callbacks_.put_game(std::move(game), by_hand, doubt, identity);
}

void GameSession::on_other_game(games::GameIdentity identity) {
  if (identity == games::GameIdentity::another_game) {
    ++game_number_;
    is_loaded_ = false;
  }
  forget_position();
  ++revision_;
  undone_.clear();
  draw_offer_.reset();
  if (current_game_.owner() != GameOwner::people) {
    clocks_.set(std::nullopt);
    online_.reset();
  }
  go_on();
}

const players::Player& GameSession::player(Side side) const {
  if (settings_.sides()[side]) return person_;
  if (online_ && remote_ != nullptr) return *remote_;
  return engine_;
}

players::Player& GameSession::player(Side side) {
  return const_cast<players::Player&>(std::as_const(*this).player(side));
}

// The engine may be advising, even if it plays neither side.
void GameSession::forget_position() {
  for (players::Player* const each : std::array<players::Player*, 2>{&person_, &engine_})
    each->forget_position();
  blunder_check_.cancel();
  warning_lapse_.cancel();
  warning_.reset();
}

EnginePlayer::Situation GameSession::situation() const {
  constexpr std::int64_t moves_to_plan_for = 30;
  EnginePlayer::Situation now{current_game_.game(), play_options().applied_to(settings_),
                              play_options(), turn()};
  if (const std::optional<ClockTimes>& times = clocks_.times()) {
    const std::int64_t left = times->left[now.game.now().to_move];
    now.share_of_clock = static_cast<int>(std::max<std::int64_t>(
        std::min(left / moves_to_plan_for + times->increment / 2, left / 2), 1));
  }
  return now;
}

void GameSession::go_on() {
  run_clocks();
  if (!present_.empty() && turn() != Turn::nobody && !warning_) {
    player(current_game_.game().now().to_move).on_turn();
    if (turn() == Turn::person) engine_.advise();
  }
  scene_.reset();
  callbacks_.on_change();
}

std::shared_ptr<const Scene> GameSession::scene() const {
  if (scene_) return scene_;
  Scene scene{
      .revision = revision_,
      .game_number = game_number_,
      .view = view_of(current_game_.game()),
      .owner = current_game_.owner(),
      .controlled = current_game_.is_controlled(),
      .settings = settings_,
      .opponent = online_ && remote_ != nullptr ? Opponent{remote_->name()} : engine_.opponent(),
      .turn = turn(),
      .advice = engine_.advice(),
      .advising = engine_.advising(),
      .can_undo = can_undo(),
      .by_hand = own_pieces_.now,
      .opponents = engine_.choices(),
      .clocks = clocks_.times(),
      .draw_offer = turn() == Turn::nobody ? std::nullopt : draw_offer_,
      .draw_declined = draw_declined_,
      .warning = warning_,
      .online = online_,
      .lobby = lobby_,
      .first_move = is_online() ? first_move_.times() : std::nullopt};
  if (is_online()) scene.view.opening.clear();
  if (scene.turn == Turn::person || scene.turn == Turn::choice)
    scene.offered = current_game_.game().display().describe_legal_moves();
  return scene_ = std::make_shared<const Scene>(std::move(scene));
}

}  // namespace ajeeb::session
