#include "bridge/session/game_session.hpp"

#include <fmt/core.h>

#include <limits>

#include "bridge/games/roster.hpp"
#include "bridge/platform/overloaded.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "engine/chess/chess960.hpp"
#include "engine/chess/fen.hpp"

namespace ajeeb::session {

GameSession::GameSession(platform::Scheduler& scheduler, games::CurrentGame& current_game,
                         const SavedSession& saved, bool own_pieces_by_default,
                         const Callbacks& callbacks)
    : context_{.current_game = current_game,
               .settings = saved.settings,
               .own_pieces = {current_game, saved.own_pieces, own_pieces_by_default},
               .set_game =
                   [this, set_game = callbacks.set_game](NextGame next) {
                     ++revision_;
                     if (next.identity == games::GameIdentity::another_game) {
                       ++game_number_;
                       matcher_.leave(context_.game());
                       context_.thoughts = {};
                     }
                     set_game(std::move(next));
                   },
               .on_change = [this] { advance(); },
               .tell = callbacks.tell},
      local_(scheduler, context_, callbacks.engines, saved),
      online_(scheduler, context_, saved, [this] { local_.reset(); }),
      matcher_(saved.matcher),
      on_change_(callbacks.on_change) {}

std::string GameSession::handle(games::ClientId client_id, const Request& request) {
  if (std::holds_alternative<FollowScene>(request)) return "";
  if (std::holds_alternative<ExportGame>(request)) {
    games::Tags tags = context_.is_peoples_game() ? mode().roster() : games::Tags();
    tags.emplace("Date", games::date_today());
    return records::to_pgn(context_.game(), tags);
  }
  std::visit(
      [this](const auto& action) {
        if constexpr (requires { action.revision; }) {
          if (action.revision.value_or(revision_) != revision_)
            throw InputError(
                "the game has changed in the meantime. Check the board, and try again");
        }
      },
      request);
  std::string reply;
  std::visit(
      Overloaded{
          [](FollowScene) {}, [](ExportGame) {}, [&](StartEngine) { local_.engine().prepare(); },
          [&](JoinGame) { join(client_id); },
          [&](const OpenConsole& console) {
            open_console(client_id, console.options, console.play_options);
          },
          [&](const NewGame& game) { begin(game.options, context_.play_options(), rng_); },
          [&](const LoadGame& loading) { load(loading.game, loading.options); },
          [&](const PlayMove& move) { mode().play(move.move); },
          [&](const Undo&) { mode().undo(); }, [&](Redo) { local_.redo(); },
          [&](const Resign& resignation) {
            if (resignation.game_number.value_or(game_number_) != game_number_)
              throw InputError("another game has begun in the meantime, so you have not resigned");
            mode().resign(resignation.side);
          },
          [&](AnswerWarning answer) { local_.answer_warning(answer.is_sure); },
          [&](const Draw& draw) { reply = mode().draw(draw); }, [&](Advise) { mode().advise(); },
          [&](SetOwnPieces choice) {
            context_.current_game.require_uncontrolled();
            context_.own_pieces.choose(choice.by_hand);
          }},
      request);
  advance();
  return reply;
}

void GameSession::configure(const GameOptions& options, PlayOptions play_options) {
  const GameSettings settings = options.applied_to(context_.settings);
  local_.engine().check(options, *games::make_game({}), settings, play_options);
  context_.settings = settings;
  context_.own_pieces.choose_for_now(options.by_hand);
  context_.default_options = std::move(play_options);
  // A game in which nobody has moved yet begins again, so that it gets the new clock.
  if (options.clock && context_.is_peoples_game() && !online() && context_.game().plies() == 0)
    begin({.start = context_.game().record().start}, context_.default_options, rng_);
  advance();
}

void GameSession::join(games::ClientId client_id) {
  local_.engine().prepare();
  context_.present.insert(client_id);
  games::CurrentGame& current_game = context_.current_game;
  const bool is_untouched = current_game.owner() == games::GameOwner::replay &&
                            !current_game.is_controlled() &&
                            context_.game().record() == games::make_game({})->record();
  if (!is_untouched) return;
  current_game.give_to_people(false);
  context_.settings.follow(context_.game());
  if (context_.settings.clock.is_timed()) begin({}, context_.play_options(), rng_);
}

void GameSession::open_console(games::ClientId client_id, const GameOptions& options,
                               PlayOptions play_options) {
  context_.current_game.require_unreserved();
  const PlayOptions& defaults = context_.default_options;
  if (!play_options.move_time) play_options.move_time = defaults.move_time;
  play_options.options.insert(play_options.options.begin(), defaults.options.begin(),
                              defaults.options.end());
  chess::Rng rng = play_options.deal_seed ? chess::Rng(*play_options.deal_seed) : rng_;

  const games::Game& game = context_.game();
  const TimeControl clock = local_.clocks() ? context_.settings.clock : TimeControl();
  if (online_.is_running() && !options.replace) {
    context_.own_pieces.choose_for_now(options.by_hand);
  } else if (context_.is_peoples_game() && games::is_unfinished(game) && !online() &&
             options.is_met_by(game, clock)) {
    GameOptions resuming = options;
    resuming.replace = true;
    apply_settings(game, options.applied_to(context_.settings), resuming, play_options);
    local_.resume();
  } else {
    begin(options, play_options, rng);
  }
  rng_ = rng;
  context_.current_game.reserve(client_id);
  context_.present.insert(client_id);
  context_.console_options = std::move(play_options);
  console_ = client_id;
}

void GameSession::leave(games::ClientId client_id) {
  const bool was_console = console_ == client_id;
  if (was_console) {
    console_.reset();
    context_.console_options.reset();
    rng_ = chess::Rng(chess::Rng::fresh_seed());
  }
  context_.current_game.leave(client_id);
  context_.present.erase(client_id);
  if (was_console || context_.present.empty()) local_.forget_position();
  advance();
}

void GameSession::begin(const GameOptions& options, const PlayOptions& play_options,
                        chess::Rng& rng) {
  GameSettings settings = options.applied_to(context_.settings);
  const std::optional<MatchedLevel> matched = matched_level(settings);
  if (matched) settings.elo = matched->level;
  if (settings.chess960 && settings.kind != "chess")
    throw InputError("Chess960 cannot be combined with the game " + text::quote(settings.kind));
  const std::string start = settings.chess960 && options.start.empty()
                                ? to_fen(chess::chess960_start(rng.below(chess::chess960_starts)))
                                : options.start;
  std::unique_ptr<games::Game> game = games::begin_game(settings.terms(start), rng);
  std::optional<ClockTimes> times;
  if (const TimeControl control = settings.clock; control.is_timed()) {
    const std::int64_t each = std::int64_t{1000} * control.initial;
    times = ClockTimes{{{each, each}}, std::int64_t{1000} * control.increment};
    game->set_roster({{"TimeControl", fmt::format("{}+{}", control.initial, control.increment)}});
    game->leave_draws_to_claim(true);
  }
  apply_settings(*game, settings, options, play_options);
  local_.reset(times);
  // A position that somebody has set up may favour either side, so its result does not count.
  const bool counts = matched && (options.start.empty() ||
                                  game->now() == games::begin_game(settings.terms(""), rng)->now());
  context_.start_game(std::move(game));
  if (counts) matcher_.begin(settings, *matched);
}

std::optional<MatchedLevel> GameSession::matched_level(const GameSettings& settings) const {
  const std::optional<uci::Range> range = local_.engine().elo_range(settings);
  if (!settings.match_me || settings.people == "both" || !range) return std::nullopt;
  return matcher_.next(LevelMatcher::name_of_pairing(settings), context_.game(), *range);
}

void GameSession::load(const games::GameRecord& record, GameOptions options) {
  options.replace = true;
  GameSettings settings = options.applied_to(context_.settings);
  settings.chess960 = false;  // The loaded game decides this.
  std::unique_ptr<games::Game> game = games::take_up_game(record, settings.people, rng_);
  settings.follow(*game);
  if (const auto matched = matched_level(settings)) settings.elo = matched->level;
  apply_settings(*game, settings, options, context_.play_options());
  local_.reset(std::nullopt, true);
  context_.start_game(std::move(game));
}

void GameSession::apply_settings(const games::Game& game, GameSettings settings,
                                 const GameOptions& options, const PlayOptions& play_options) {
  online_.require_may_leave();
  settings.follow(game);
  const bool changes_opponent = options.describes_opponent();
  local_.engine().check(
      options, game, changes_opponent ? settings : play_options.applied_to(settings), play_options);
  context_.current_game.give_to_people(options.replace);

  online_.leave();
  if (context_.console_options && changes_opponent) context_.console_options->full_strength = false;
  context_.settings = settings;
  context_.own_pieces.choose_for_now(options.by_hand);
  local_.engine().prepare();
  if (play_options.advise && game.has_secrets() && settings.people != "both")
    context_.tell("The engine's advice depends on " + settings.people +
                  "'s values, so keep it from that player.");
}

void GameSession::set_external_game(NextGame next, const players::Commentary& commentary) {
  local_.reset();
  online_.leave();
  context_.own_pieces.set_external(next.by_hand);
  context_.set_game(std::move(next));
  if (!commentary.empty()) context_.thoughts = Thoughts(context_.game(), commentary);
  advance();
}

void GameSession::add_missed_move(const std::string& move) {
  if (online()) throw InputError("this game is from Lichess, so moves cannot be added to it here");
  const games::CurrentGame& current_game = context_.current_game;
  if (current_game.owner() != games::GameOwner::gui) current_game.require_uncontrolled();
  current_game.require_unreserved();
  std::unique_ptr<games::Game> game = context_.game().clone();
  if (game->ending()) throw InputError("the game is over: " + game->result().value().text());
  game->play(move);
  if (context_.game().plies() == 0 && game->roster().empty())
    game->set_roster({{"White", games::unnamed_person}, {"Black", games::unnamed_person}});
  local_.forget_history();
  context_.set_game({std::move(game), context_.moved_by_hand()});
  advance();
}

void GameSession::join_from_board() {
  join(std::numeric_limits<games::ClientId>::max());
  advance();
}

void GameSession::follow_board(std::size_t kept, const std::vector<std::string>& moves) {
  mode().follow_board(kept, moves);
  advance();
}

void GameSession::begin_from_board(const std::string& start) {
  begin({.kind = context_.game().kind().name,
         .start = start,
         .replace = true,
         .chess960 = context_.settings.chess960 && !start.empty()},
        context_.play_options(), rng_);
  advance();
}

void GameSession::end_from_board(games::Ending ending) {
  mode().end_from_board(ending);
  advance();
}

void GameSession::advance() {
  // A game does not count if its opponent is changed while it is being played.
  const PlayOptions& play_options = context_.play_options();
  if (!context_.game().result() &&
      (play_options.advise || !matcher_.is_played_with(play_options.applied_to(context_.settings))))
    matcher_.pairing.clear();
  mode().advance();
  refresh_scene();
}

void GameSession::refresh_scene() {
  scene_.reset();
  on_change_();
}

std::shared_ptr<const Scene> GameSession::scene() const {
  if (scene_) return scene_;
  Scene scene{.revision = revision_,
              .game_number = game_number_,
              .view = view_of(context_.game(), entries_),
              .owner = context_.current_game.owner(),
              .controlled = context_.current_game.is_controlled(),
              .settings = context_.settings,
              .by_hand = context_.own_pieces.enabled(),
              .opponents = local_.engine().choices(),
              .lobby = online_.lobby()};
  mode().add_to(scene);
  context_.thoughts.add_to(scene, context_.game());
  if (!matcher_.pairing.empty() && context_.game().result()) {
    if (const auto matched = matched_level(context_.settings)) scene.next_level = matched->level;
  }
  if (scene.turn == Turn::person || scene.turn == Turn::choice)
    scene.offered = context_.game().display().describe_legal_moves();
  return scene_ = std::make_shared<const Scene>(std::move(scene));
}

SavedSession GameSession::saved() const {
  SavedSession session{context_.settings, context_.own_pieces.saved(context_.settings.sides())};
  session.matcher = matcher_;
  mode().add_to(session);
  return session;
}

}  // namespace ajeeb::session
