#include "bridge/lichess/event_stream.hpp"

#include <fmt/core.h>

namespace ajeeb::lichess {
namespace {

constexpr platform::Milliseconds time_for_first_events{1000};
constexpr std::size_t most_challenges = 20;
/// Lichess's limit on the games that one account plays at once.
constexpr std::size_t most_games = 200;

}  // namespace

void EventStream::open(Api& api, const std::string& user) {
  if (stream_) return;
  // A new stream repeats the games and the challenges, but not a rematch offer.
  games_.clear();
  std::erase_if(challenges_, [](const Challenge& known) { return !known.shown.is_rematch; });
  const auto settle = [this] {
    settled_ = true;
    listener_.on_settled();
  };
  stream_ = api.stream("/api/stream/event", std::nullopt,
                       {[this, settle] { settling_.start(time_for_first_events, settle); },
                        [this, &api, user](const Message& event) { on_event(api, user, event); },
                        [this](const Outcome& outcome) {
                          const bool had_settled = settled_;
                          close();
                          listener_.on_end(outcome, had_settled);
                        }});
}

void EventStream::close() {
  stream_.reset();
  settled_ = false;
  settling_.cancel();
}

void EventStream::clear() {
  close();
  challenges_.clear();
  games_.clear();
}

void EventStream::on_event(const Api& api, const std::string& user, const Message& event) {
  const std::string type = text_at(event, "/type");
  if (type == "challenge" && text_at(event, "/challenge/challenger/id") != user)
    add_challenge(api, event);
  if (type == "challengeCanceled" || type == "challengeDeclined")
    forget_challenge(text_at(event, "/challenge/id"));
  if (type == "gameStart" || type == "gameFinish") {
    const Game game{text_at(event, "/game/gameId"),
                    text_at(event, "/game/speed") == "correspondence"};
    forget_challenge(game.id);
    std::erase_if(games_, [&](const Game& known) { return known.id == game.id; });
    if (type == "gameStart" && is_plain_name(game.id) && games_.size() < most_games &&
        is_playable(text_at(event, "/game/variant/key")) &&
        flag_at(event, "/game/compat/board", true)) {
      games_.push_back(game);
      listener_.on_game_start(game);
    }
  }
  listener_.on_event(event);
}

void EventStream::add_challenge(const Api& api, const Message& event) {
  const auto number = [&](const char* pointer) {
    return static_cast<int>(std::min<std::int64_t>(number_at(event, pointer).value_or(0), 100'000));
  };
  const std::string id = text_at(event, "/challenge/id");
  const std::string variant = text_at(event, "/challenge/variant/key");
  const session::TimeControl clock{number("/challenge/timeControl/limit"),
                                   number("/challenge/timeControl/increment")};
  // A challenge that is older than the stream has no `compat`, so the clock is checked as well.
  if (!is_plain_name(id) || !is_playable(variant) || !allows_challenge(clock) ||
      !flag_at(event, "/compat/board", true))
    return;

  std::string from = api.sanitised(text_at(event, "/challenge/challenger/name"));
  if (const auto rating = number_at(event, "/challenge/challenger/rating"))
    from += fmt::format(" ({})", *rating);
  const int days = number("/challenge/timeControl/daysPerTurn");
  const std::string untimed = days > 0 ? fmt::format("{} days a move", days) : "no clock";
  const std::string terms = (clock.is_timed() ? clock.text() : untimed) +
                            (variant == "chess960" ? ", Chess960" : "") +
                            (variant == "fromPosition" ? ", from a position" : "") +
                            (flag_at(event, "/challenge/rated") ? ", rated" : ", casual");
  const bool is_rematch = !text_at(event, "/challenge/rematchOf").empty();
  const Pace pace{clock, is_rematch, variant == "chess960" || variant == "fromPosition"};
  forget_challenge(id);
  if (challenges_.size() < most_challenges)
    challenges_.push_back(
        {{.id = id, .from = from, .terms = terms, .is_rematch = is_rematch}, pace});
}

bool EventStream::forget_challenge(const std::string& id) {
  return std::erase_if(challenges_, [&](const Challenge& known) { return known.shown.id == id; }) >
         0;
}

std::vector<session::Challenge> EventStream::challenges(int arm_seconds) const {
  std::vector<session::Challenge> all;
  for (const auto& [shown, pace] : challenges_) {
    const ArmVerdict verdict = judge_arm(pace, arm_seconds);
    session::Challenge& challenge = all.emplace_back(shown);
    challenge.warning = verdict.text;
    challenge.refused = verdict.refused;
  }
  return all;
}

}  // namespace ajeeb::lichess
