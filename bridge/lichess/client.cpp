#include "bridge/lichess/client.hpp"

#include <fmt/core.h>

#include "bridge/platform/log.hpp"
#include "bridge/platform/overloaded.hpp"

namespace ajeeb::lichess {
namespace {

using Way = FindGame::Way;

constexpr platform::Milliseconds time_for_first_events{1000};
constexpr std::chrono::minutes time_in_lobby{10};
/// The server notices that a seek's connection has closed only when it next writes to it, which it
/// does every 10 seconds. Until then it may still pair us, and it answers another seek with a 429.
constexpr std::chrono::seconds time_to_drop_seek{13};
/// A rematch is offered only to a stream that is open at that moment.
constexpr std::chrono::minutes time_for_rematch{3};
/// A challenge that is not kept alive expires after 20 seconds.
constexpr std::chrono::seconds time_for_game_to_start{25};
constexpr std::chrono::minutes longest_outage{5};
/// While a game is only being looked for. One that is running is never given up so.
constexpr int most_failures = 5;
constexpr std::array offered_clocks = {"10+0", "10+5", "15+10", "30+0", "30+20", "45+45"};

}  // namespace

Client::Client(platform::Scheduler& scheduler, const games::CurrentGame& current_game,
               session::OnlinePlay& play, std::optional<platform::Timestamp> seek_withdrawn,
               Callbacks callbacks)
    : scheduler_(scheduler),
      current_game_(current_game),
      play_(play),
      callbacks_(std::move(callbacks)),
      backoff_(scheduler),
      outage_(scheduler),
      lobby_open_(scheduler),
      settling_(scheduler),
      seek_pause_(scheduler),
      patience_(scheduler) {
  play_.set_server(*this);
  if (seek_withdrawn) pause_seeking(*seek_withdrawn);
}

// What people ask.

std::string Client::handle(const Request& request) {
  std::string answer;
  if (!std::holds_alternative<Account>(request)) require_account();
  std::visit(Overloaded{[&](const Account& account) { sign_in(account); },
                        [&](OpenLobby) { keep_lobby_open(time_in_lobby); },
                        [&](const FindGame& wanted) { answer = find_game(wanted); },
                        [&](StopLooking) { stop_looking(); },
                        [&](const DeclineChallenge& challenge) { decline(challenge.id); }},
             request);
  fault_.clear();
  failures_ = 0;
  if (game_ && !game_->fault().empty()) game_.reset();
  proceed();
  show_lobby();
  return answer;
}

void Client::require_account() const {
  if (!api_)
    throw InputError(
        "Lichess needs a token: set LICHESS_TOKEN, or lichess-token in the configuration");
}

void Client::sign_in(const Account& account) {
  if (api_ && api_->account() == account) return;
  play_.require_may_leave();
  game_.reset();
  stop_looking();
  close_events();
  account_call_ = last_word_ = nullptr;
  heard_ = {};
  user_ = user_name_ = "";
  api_.emplace(scheduler_, callbacks_.http, account, callbacks_.tell);
}

std::string Client::find_game(const FindGame& wanted) {
  check(wanted);
  Pace pace = pace_of(wanted);
  for (const AccountEvents::Challenge& challenge : heard_.challenges()) {
    if (wanted.way == Way::accept && challenge.id == wanted.name) pace = challenge.pace;
  }
  const ArmVerdict verdict = judge_arm(pace, callbacks_.arm_seconds());
  if (verdict.refused) throw InputError(verdict.text);
  if (wanted.way == Way::resume && table_has_game()) return "";
  if (wanted.way == Way::resume) {
    play_.require_may_leave();
    current_game_.require_uncontrolled();
    if (!wanted.replace) current_game_.require_replaceable();
  } else {
    play_.await_game(wanted.replace);
  }
  game_.reset();
  wanted_ = wanted;
  return wanted.way == Way::accept ? "" : verdict.text;
}

void Client::stop_looking() {
  if (wanted_ && wanted_->way == Way::challenge && !challenge_id_.empty())
    last_word_ = api_.value().request("/api/challenge/" + challenge_id_ + "/cancel", "", {});
  if (is_seeking()) pause_seeking(scheduler_.now());
  if (wanted_) keep_lobby_open(time_to_drop_seek);
  wanted_.reset();
  request_.reset();
  patience_.cancel();
  challenge_id_.clear();
  play_.stop_awaiting();
}

bool Client::is_seeking() const { return request_ && wanted_ && wanted_->way == Way::seek; }

void Client::pause_seeking(platform::Timestamp withdrawn) {
  const platform::Milliseconds passed((scheduler_.now() - withdrawn) / 1000);
  // A time in the future was saved before the machine was restarted.
  if (passed.count() < 0 || passed >= time_to_drop_seek) return;
  seek_withdrawn_ = withdrawn;
  seek_pause_.start(time_to_drop_seek - passed, [this] {
    proceed();
    show_lobby();
  });
}

std::optional<platform::Timestamp> Client::seek_withdrawn() const {
  if (is_seeking()) return scheduler_.now();
  return seek_pause_.running() ? std::optional(seek_withdrawn_) : std::nullopt;
}

void Client::decline(const std::string& id) {
  if (!heard_.forget_challenge(id)) throw InputError("that challenge is no longer open");
  last_word_ = api_.value().request("/api/challenge/" + id + "/decline", "", {});
}

LiveGame& Client::required_game() {
  require_account();
  if (!game_) throw InputError("Lichess cannot be reached just now, so nothing was sent");
  return *game_;
}

// The steps towards a game.

void Client::on_game_change() {
  const std::optional<session::OnlineSummary>& summary = play_.summary();
  const bool has_ended =
      game_ && was_shown_ && (!summary || summary->id != game_->id() || summary->over);
  if (has_ended) {
    game_.reset();
    if (summary && summary->over) keep_lobby_open(time_for_rematch);
  }
  if (game_) game_->send_move();
  if (has_ended || (wanted_ && !request_)) proceed();
  if (api_) show_lobby();
}

bool Client::table_has_game() const {
  const std::optional<session::OnlineSummary>& summary = play_.summary();
  return summary && !summary->over && !summary->id.empty();
}

void Client::proceed() {
  const bool wants_events = wanted_ || lobby_open_.running();
  if (!wants_events) {
    close_events();
    heard_ = {};
  }
  if (!api_ || !fault_.empty() || backing_off_) return;
  if (!table_has_game() && !wants_events) return;
  if (user_.empty()) return ask_who_we_are();
  if (table_has_game() && !game_ && !wanted_) follow(play_.summary().value().id);
  if (wants_events && !events_) open_events();
  if (wanted_ && events_settled_ && !request_) ask_for_game();
}

void Client::ask_who_we_are() {
  if (account_call_) return;
  account_call_ =
      api_.value().request("/api/account", std::nullopt,
                           {.on_message =
                                [this](const Message& account) {
                                  user_ = text_at(account, "/id");
                                  user_name_ = api_.value().shown(text_at(account, "/username"));
                                },
                            .on_end =
                                [this](const Outcome& outcome) {
                                  account_call_.reset();
                                  if (!outcome.succeeded()) return on_failure(outcome);
                                  if (user_.empty())
                                    return give_up("that address does not answer as Lichess does");
                                  trouble_.clear();
                                  proceed();
                                  show_lobby();
                                }});
}

void Client::open_events() {
  heard_.forget_what_is_repeated();
  events_ = api_.value().stream("/api/stream/event", std::nullopt,
                                {[this] {
                                   settling_.start(time_for_first_events, [this] {
                                     events_settled_ = true;
                                     trouble_.clear();
                                     if (!wanted_ || wanted_->way == Way::accept) failures_ = 0;
                                     proceed();
                                     show_lobby();
                                   });
                                 },
                                 [this](const Message& event) { on_event(event); },
                                 [this](const Outcome& outcome) {
                                   if (events_settled_) backoff_.note_success();
                                   close_events();
                                   on_failure(outcome);
                                 }});
}

void Client::close_events() {
  events_.reset();
  events_settled_ = false;
  settling_.cancel();
}

void Client::on_event(const Message& event) {
  if (const auto started = heard_.note(event, user_, api_.value())) on_game_start(*started);
  const std::string type = text_at(event, "/type");
  if ((type == "challengeCanceled" || type == "challengeDeclined") && wanted_ &&
      !challenge_id_.empty() && challenge_id_ == text_at(event, "/challenge/id")) {
    challenge_id_.clear();
    give_up(type == "challengeDeclined" ? "the challenge was declined"
                                        : "the challenge was cancelled");
  }
  proceed();
  show_lobby();
}

// Someone who looks for a game gets any on the clock that they have, since that cannot wait.
// Otherwise it may be played on a phone, and the arm must not start unasked.
void Client::on_game_start(const AccountEvents::Game& game) {
  if (wanted_) {
    if (!game.can_wait || game.id == challenge_id_) follow(game.id);
    return;
  }
  const bool is_ours =
      (game_ && game_->id() == game.id) || (play_.summary() && play_.summary()->id == game.id);
  if (!game.can_wait && !is_ours)
    callbacks_.tell(
        "You have a game running on Lichess. To play it here, choose \"Go on with a game in "
        "progress\", or run 'ajeeb-bridge lichess'.");
}

void Client::ask_for_game() {
  const FindGame wanted = wanted_.value();
  const std::vector<AccountEvents::Game>& games = heard_.games();
  const auto urgent = std::ranges::find(games, false, &AccountEvents::Game::can_wait);
  if (urgent != games.end()) return follow(urgent->id);
  if (wanted.way == Way::resume)
    return games.empty()
               ? give_up("no game is in progress on Lichess; seek, challenge or accept one")
               : follow(games.front().id);
  if (!callbacks_.board_is_ready()) return;
  if (wanted.way == Way::seek && !seek_pause_.running()) send_seek(wanted);
  if (wanted.way == Way::challenge) send_challenge(wanted);
  if (wanted.way == Way::computer) challenge_computer(wanted);
  if (wanted.way == Way::accept) accept(wanted.name);
  show_lobby();
}

void Client::send_seek(const FindGame& wanted) {
  request_ = api_.value().stream(
      "/api/board/seek",
      fmt::format("time={:g}&increment={}&rated={}", wanted.clock.initial / 60.0,
                  wanted.clock.increment, wanted.rated),
      {.on_open = [this] { failures_ = 0; },
       .on_end =
           [this](const Outcome& outcome) {
             if (outcome.status == 0) pause_seeking(scheduler_.now());
             on_request_end(outcome);
           }});
}

// The game's start then comes on the stream of events.
void Client::challenge_computer(const FindGame& wanted) {
  request_ =
      api_.value().request("/api/challenge/ai",
                           fmt::format("level={}&clock.limit={}&clock.increment={}", wanted.level,
                                       wanted.clock.initial, wanted.clock.increment),
                           {.on_end = [this](const Outcome& outcome) { on_request_end(outcome); }});
}

void Client::send_challenge(const FindGame& wanted) {
  request_ = api_.value().stream(
      "/api/challenge/" + wanted.name,
      fmt::format("clock.limit={}&clock.increment={}&rated={}&keepAliveStream=true",
                  wanted.clock.initial, wanted.clock.increment, wanted.rated),
      {.on_message =
           [this](const Message& message) {
             if (const std::string id = text_at(message, "/id"); is_plain_name(id))
               challenge_id_ = id;
             const std::string done = text_at(message, "/done");
             if (done.empty() || done == "accepted") return;
             challenge_id_.clear();
             give_up("the challenge was " + api_.value().shown(done));
           },
       .on_end = [this](const Outcome& outcome) { on_request_end(outcome); }});
}

void Client::accept(const std::string& id) {
  const auto chosen =
      std::ranges::find_if(heard_.challenges(), [&](const AccountEvents::Challenge& one) {
        return (id.empty() || one.id == id) && !one.as_shown(callbacks_.arm_seconds()).refused;
      });
  if (chosen == heard_.challenges().end())
    return id.empty() ? void() : give_up("that challenge is no longer open");
  const session::Challenge challenge = chosen->as_shown(callbacks_.arm_seconds());
  callbacks_.tell(
      fmt::format("Accepting the challenge of {}: {}.", challenge.from, challenge.terms));
  if (!challenge.warning.empty()) callbacks_.tell(challenge.warning);
  challenge_id_ = challenge.id;
  request_ =
      api_.value().request("/api/challenge/" + challenge_id_ + "/accept", "",
                           {.on_end = [this](const Outcome& outcome) { on_request_end(outcome); }});
}

// A seek ends both when it is taken and when it expires, so the events are asked which it was.
void Client::on_request_end(const Outcome& outcome) {
  if (outcome.succeeded() && wanted_.value().way != Way::seek)
    return patience_.start(time_for_game_to_start,
                           [this] { give_up("no game has come of the challenge"); });
  request_.reset();
  close_events();
  on_failure(outcome);
}

void Client::follow(const std::string& id) {
  patience_.cancel();
  keep_lobby_open({});
  wanted_.reset();
  request_.reset();
  was_shown_ = play_.summary() && play_.summary()->id == id;
  game_ = std::make_unique<LiveGame>(
      LiveGame::Context{scheduler_, api_.value(), current_game_, play_, callbacks_.tell,
                        [this] {
                          was_shown_ = was_shown_ || game_->is_connected();
                          game_->fault().empty() ? show_lobby() : give_up(game_->fault());
                        }},
      id, user_);
  challenge_id_.clear();
  show_lobby();
}

void Client::on_failure(const Outcome& outcome) {
  if (outcome.status == 401 || outcome.status == 403)
    return give_up("Lichess does not take the token, which needs the scope board:play: " +
                   outcome.cause);
  const bool has_game = game_ || table_has_game();
  if (outcome.is_refusal() && !has_game) return give_up("Lichess refuses: " + outcome.cause);
  trouble_ = outcome.cause;
  if (!outcome.succeeded() && outcome.status != 429 && ++failures_ >= most_failures && !has_game)
    return give_up("Lichess cannot be reached: " + outcome.cause);
  backing_off_ = true;
  backoff_.retry([this] {
    backing_off_ = false;
    proceed();
  });
  show_lobby();
}

void Client::give_up(const std::string& cause) {
  fault_ = cause;
  trouble_.clear();
  log::detail(cause);
  stop_looking();
  show_lobby();
}

std::string Client::activity() const {
  if (!fault_.empty()) return "";
  if (game_ && game_->is_connected()) return "";
  if (game_)
    return game_->has_unsent_move() ? "Your move has not reached Lichess. Trying again."
                                    : "Connecting to the game on Lichess.";
  if (!trouble_.empty()) return "Lichess cannot be reached: " + trouble_ + ". Trying again.";
  if (!wanted_) return "";
  if (wanted_->way == Way::resume) return "Looking for your game on Lichess.";
  if (!request_ && !callbacks_.board_is_ready()) return "Waiting until the pieces are set up.";
  switch (wanted_->way) {
    case Way::seek:
      return seek_pause_.running() ? "Waiting a few seconds for Lichess to drop your previous seek."
                                   : "Seeking a game of " + wanted_->clock.text() + '.';
    case Way::challenge: return "Waiting for " + wanted_->name + " to accept.";
    case Way::computer: return "Starting a game against Lichess's computer.";
    default: break;
  }
  if (request_ || heard_.challenges().empty()) return "Waiting for a challenge.";
  const session::Challenge latest = heard_.challenges().back().as_shown(callbacks_.arm_seconds());
  return latest.refused ? fmt::format("Waiting for another challenge than that of {}. {}",
                                      latest.from, latest.warning)
                        : "Waiting for a challenge.";
}

void Client::keep_lobby_open(platform::Milliseconds time) {
  lobby_open_.start(time, [this] {
    proceed();
    show_lobby();
  });
}

void Client::watch_outage() {
  if (!table_has_game() || (game_ && game_->is_connected())) {
    outage_.cancel();
    out_of_reach_ = false;
  } else if (!outage_.running() && !out_of_reach_) {
    outage_.start(longest_outage, [this] { out_of_reach_ = true; });
  }
}

void Client::show_lobby() {
  watch_outage();
  session::Lobby lobby{api_.has_value(), user_name_, activity(),
                       wanted_.has_value() || (game_ && !was_shown_ && fault_.empty()), fault_};
  const int arm_seconds = callbacks_.arm_seconds();
  for (const char* const clock : offered_clocks) {
    const session::TimeControl control = session::TimeControl::parse(clock);
    lobby.clocks.push_back({clock, judge_arm({control}, arm_seconds).text,
                            judge_arm({control, true}, arm_seconds).text});
  }
  for (const AccountEvents::Challenge& challenge : heard_.challenges())
    lobby.challenges.push_back(challenge.as_shown(arm_seconds));
  lobby.move_unsent = game_ && game_->has_unsent_move();
  play_.show_lobby(std::move(lobby));
}

}  // namespace ajeeb::lichess
