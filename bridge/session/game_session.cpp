#include "bridge/session/game_session.hpp"

#include <fmt/chrono.h>

#include "bridge/platform/overloaded.hpp"
#include "bridge/records/pgn_writer.hpp"

namespace ajeeb::session {

using games::Side;
using table::Seat;

GameSession::GameSession(platform::Scheduler& scheduler, table::Table& table, Lineup lineup,
                         OwnPieces own_pieces, Callbacks callbacks)
    : table_(table),
      callbacks_(std::move(callbacks)),
      lineup_(std::move(lineup)),
      own_pieces_(own_pieces),
      engine_(scheduler, callbacks_.spawn_engine, [this] { return situation(); },
              {[this](const std::string& move) {
                 play(move);
                 go_on();
               },
               [this] { go_on(); }, callbacks_.tell}) {}

std::string GameSession::handle(ClientId client_id, const Request& request) {
  if (std::holds_alternative<FollowScene>(request)) return "";
  if (std::holds_alternative<ExportGame>(request)) return pgn();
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
                 [&](Advise) { advise(); },
                 [&](SetOwnPieces choice) {
                   table_.require_no_driver();
                   own_pieces_ = {choice.by_hand, choice.by_hand};
                 }},
      request);
  go_on();
  return "";
}

void GameSession::require_revision(SeenRevision revision) const {
  if (revision && revision != revision_) throw InputError("the game has changed meanwhile");
}

void GameSession::configure(const GameOptions& game_options, PlayOptions play_options) {
  const Lineup lineup = game_options.applied_to(lineup_);
  engine_.check(game_options, {*games::make_game({}), lineup, play_options, Turn::nobody});
  lineup_ = lineup;
  follow_hands(game_options);
  play_options_ = std::move(play_options);
  go_on();
}

void GameSession::join(ClientId client_id) {
  engine_.prepare();
  seated_.insert(client_id);
  const bool fresh = table_.owner() == Seat::replay && !table_.driven() &&
                     table_.game().record() == games::make_game({})->record();
  if (!fresh) return;
  table_.seat_people(false);
  lineup_.follow(table_.game().record());
}

void GameSession::seat_board() {
  join(std::numeric_limits<ClientId>::max());
  go_on();
}

void GameSession::follow_board(std::size_t kept, const std::vector<std::string>& moves) {
  require_our_game();
  std::unique_ptr<games::Game> game = table_.game().clone();
  while (game->plies() > kept) game->undo();
  for (const std::string& move : moves) game->play(move);
  game->set_roster(with_players(*game));
  moves.empty() ? undone_.push_back(table_.game().record()) : undone_.clear();
  // The arm is told what the board shows by the sensor, and not by whose move it was.
  put(std::move(game), {});
  go_on();
}

void GameSession::begin_from_board(const std::string& start) {
  begin({.kind = table_.game().kind().name, .start = start, .replace = true}, play_options(), rng_);
  go_on();
}

void GameSession::open_console(ClientId client_id, const GameOptions& game_options,
                               PlayOptions play_options) {
  table_.require_unreserved();
  if (!play_options.move_time) play_options.move_time = play_options_.move_time;
  play_options.options.insert(play_options.options.begin(), play_options_.options.begin(),
                              play_options_.options.end());
  chess::Rng rng = play_options.deal_seed ? chess::Rng(*play_options.deal_seed) : rng_;

  const games::Game& game = table_.game();
  if (table_.owner() == Seat::people && table::is_unfinished(game) &&
      game_options.is_met_by(game.record())) {
    GameOptions resuming = game_options;
    resuming.replace = true;
    adopt(game.clone(), game_options.applied_to(lineup_), resuming, play_options,
          table::Identity::same_game);
  } else {
    begin(game_options, play_options, rng);
  }
  rng_ = rng;
  table_.reserve(client_id);
  seated_.insert(client_id);
  console_ = {client_id, std::move(play_options)};
}

void GameSession::leave(ClientId client_id) {
  const bool was_console = console_ && console_->client_id == client_id;
  if (was_console) {
    console_.reset();
    rng_ = chess::Rng(chess::Rng::fresh_seed());
  }
  seated_.erase(client_id);
  if (was_console || seated_.empty()) forget_position();
  go_on();
}

void GameSession::begin(const GameOptions& game_options, const PlayOptions& play_options,
                        chess::Rng& rng) {
  const Lineup lineup = game_options.applied_to(lineup_);
  adopt(games::begin_game(lineup.terms(game_options.start), rng), lineup, game_options,
        play_options);
}

void GameSession::load(const games::GameRecord& record, GameOptions game_options) {
  game_options.replace = true;
  const Lineup lineup = game_options.applied_to(lineup_);
  adopt(games::take_up_game(record, lineup.people, rng_), lineup, game_options, play_options());
}

void GameSession::adopt(std::unique_ptr<games::Game> game, Lineup lineup,
                        const GameOptions& game_options, const PlayOptions& play_options,
                        table::Identity identity) {
  lineup.follow(game->record());
  engine_.check(game_options, {*game, lineup, play_options, Turn::nobody});
  table_.seat_people(game_options.replace);
  lineup_ = std::move(lineup);
  follow_hands(game_options);
  undone_.clear();
  engine_.forget_game();
  engine_.prepare();
  if (play_options.advise && game->has_secrets() && lineup_.people != "both")
    callbacks_.tell("The engine's advice rests on " + lineup_.people +
                    "'s values, so keep it from that player.");
  // Nobody has made a loaded game's moves on the board. A new one may be set up by hand, though.
  const table::Hands moved = game->plies() > 0 ? table::Hands{} : hands();
  const bool doubt = may_be_set_back_by_hand(*game);
  put(std::move(game), moved, doubt, identity);
}

void GameSession::follow_hands(const GameOptions& game_options) {
  own_pieces_.now = game_options.by_hand.value_or(own_pieces_.now);
  own_pieces_.remembered = own_pieces_.remembered && own_pieces_.now;
}

// Whoever moves their own pieces is likely to put them back, too.
bool GameSession::may_be_set_back_by_hand(const games::Game& next) const {
  return own_pieces_.now && next.plies() < table_.game().plies();
}

void GameSession::play_typed(const std::string& typed) {
  require_unended();
  if (turn() == Turn::engine) throw InputError("it is the engine's move");
  play(table_.game().display().read_move(typed));
}

void GameSession::play(const std::string& move) {
  std::unique_ptr<games::Game> game = table_.game().clone();
  const bool by_hand = hands()[game->now().to_move];
  game->play(move);
  game->set_roster(with_players(*game));
  undone_.clear();
  // The person may have made the capture on the board, and only now hears that it failed.
  const bool doubt = by_hand && game->last_move_miscarried();
  put(std::move(game), hands(), doubt);
}

bool GameSession::can_undo() const {
  const games::Game& game = table_.game();
  const std::size_t first_of_ours = player(game.snapshot(0).to_move).is_person() ? 1 : 2;
  return table_.owner() == Seat::people &&
         (game.ending() || game.result_is_recorded() || game.plies() >= first_of_ours);
}

void GameSession::undo() {
  require_our_game();
  if (!can_undo()) throw InputError("there is no move of yours to take back");
  std::unique_ptr<games::Game> game = table_.game().clone();
  undone_.push_back(game->record());
  const bool only_the_result = game->ending() || game->result_is_recorded();
  do {
    game->undo();
  } while (!only_the_result && !player(game->now().to_move).is_person());
  const bool doubt = may_be_set_back_by_hand(*game);
  put(std::move(game), hands(), doubt);
}

void GameSession::redo() {
  require_our_game();
  if (undone_.empty()) throw InputError("there is no move to make again");
  games::GameRecord record = std::move(undone_.back());
  undone_.pop_back();
  record.tags = table_.game().record().tags;  // They tell of the takeback.
  put(games::make_game(record), {});
}

void GameSession::resign(const Resign& resignation) {
  const auto& [side, game_number] = resignation;
  if (game_number && game_number != game_number_)
    throw InputError("another game has begun meanwhile");
  require_unended();
  if (side && !player(*side).is_person())
    throw InputError("you play " + lineup_.people + ", so you cannot resign for " + name_of(*side));
  std::unique_ptr<games::Game> game = table_.game().clone();
  const Side mover = game->now().to_move;
  game->end(
      games::Ending::resignation_of(side.value_or(player(mover).is_person() ? mover : ~mover)));
  game->set_roster(with_players(*game));
  undone_.clear();
  put(std::move(game), hands());
}

void GameSession::advise() {
  require_unended();
  if (turn() == Turn::engine) throw InputError("it is the engine's move");
  // Two people share the screen, and the odds of a capture tell of the mover's opponent.
  if (table_.game().has_secrets() && lineup_.people == "both")
    throw InputError("advice would tell each of you about your own values");
  engine_.prepare();
  engine_.want_advice();
}

std::string GameSession::pgn() const {
  const games::Game& game = table_.game();
  games::Tags tags = table_.owner() == Seat::people ? with_players(game) : games::Tags();
  tags.emplace("Date", fmt::format("{:%Y.%m.%d}", fmt::localtime(std::time(nullptr))));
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

void GameSession::require_our_game() const {
  table_.require_no_driver();
  if (table_.owner() != Seat::people)
    throw InputError("this game is from " + describe(table_.owner()) +
                     "; begin a new one to play here");
}

void GameSession::require_unended() const {
  require_our_game();
  if (has_ended()) throw InputError("the game is over: " + table_.game().result()->text());
}

bool GameSession::has_ended() const {
  const games::Game& game = table_.game();
  return game.result() && !(game.result_is_recorded() && player(game.now().to_move).is_person());
}

Turn GameSession::turn() const {
  const games::Game& game = table_.game();
  if (table_.owner() != Seat::people || has_ended()) return Turn::nobody;
  if (player(game.now().to_move).is_person()) return Turn::person;
  return play_options().advise ? Turn::choice : Turn::engine;
}

void GameSession::put(std::unique_ptr<games::Game> game, table::Hands hands, bool doubt,
                      table::Identity identity) {
  forget_position();
  ++revision_;
  if (identity == table::Identity::another_game) ++game_number_;
  callbacks_.put_game(std::move(game), hands, doubt, identity);
}

void GameSession::on_other_game(table::Identity identity) {
  if (identity == table::Identity::another_game) ++game_number_;
  forget_position();
  ++revision_;
  undone_.clear();
  go_on();
}

const players::Player& GameSession::player(Side side) const {
  if (lineup_.sides()[side]) return person_;
  return engine_;
}

players::Player& GameSession::player(Side side) {
  return const_cast<players::Player&>(std::as_const(*this).player(side));
}

// The engine may be advising, even if it plays neither side.
void GameSession::forget_position() {
  for (players::Player* const each : std::array<players::Player*, 2>{&person_, &engine_})
    each->forget_position();
}

void GameSession::go_on() {
  if (!seated_.empty() && turn() != Turn::nobody) {
    player(table_.game().now().to_move).on_turn();
    if (turn() == Turn::person) engine_.advise();
  }
  scene_.reset();
  callbacks_.on_change();
}

std::shared_ptr<const Scene> GameSession::scene() const {
  if (scene_) return scene_;
  Scene scene{.revision = revision_,
              .game_number = game_number_,
              .view = view_of(table_.game()),
              .owner = table_.owner(),
              .driven = table_.driven(),
              .lineup = lineup_,
              .opponent = engine_.opponent(),
              .turn = turn(),
              .advice = engine_.advice(),
              .advising = engine_.advising(),
              .can_undo = can_undo(),
              .by_hand = own_pieces_.now};
  if (scene.turn == Turn::person || scene.turn == Turn::choice)
    scene.offered = table_.game().display().describe_legal_moves();
  return scene_ = std::make_shared<const Scene>(std::move(scene));
}

}  // namespace ajeeb::session
