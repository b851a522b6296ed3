#include "bridge/lichess/account_events.hpp"

#include <fmt/core.h>

namespace ajeeb::lichess {
namespace {

constexpr std::size_t most_challenges = 20;
/// Lichess lets an account play no more at once.
constexpr std::size_t most_games = 200;

}  // namespace

session::Challenge AccountEvents::Challenge::as_shown(int arm_seconds) const {
  const ArmVerdict verdict = judge_arm(pace, arm_seconds);
  return {id, from, terms, verdict.text, verdict.refused, is_rematch};
}

std::optional<AccountEvents::Game> AccountEvents::note(const Message& event,
                                                       const std::string& user, const Api& api) {
  const std::string type = text_at(event, "/type");
  if (type == "challenge" && text_at(event, "/challenge/challenger/id") != user)
    note_challenge(event, api);
  if (type == "challengeCanceled" || type == "challengeDeclined")
    forget_challenge(text_at(event, "/challenge/id"));
  if (type != "gameStart" && type != "gameFinish") return std::nullopt;

  const Game game{text_at(event, "/game/gameId"),
                  text_at(event, "/game/speed") == "correspondence"};
  forget_challenge(game.id);
  std::erase_if(games_, [&](const Game& known) { return known.id == game.id; });
  if (type == "gameFinish" || !is_plain_name(game.id) || games_.size() == most_games ||
      !is_playable(text_at(event, "/game/variant/key")) || is_false_at(event, "/game/compat/board"))
    return std::nullopt;
  return games_.emplace_back(game);
}

void AccountEvents::note_challenge(const Message& event, const Api& api) {
  const auto number = [&](const char* pointer) {
    return static_cast<int>(std::min<std::int64_t>(number_at(event, pointer).value_or(0), 100'000));
  };
  const std::string id = text_at(event, "/challenge/id");
  const std::string variant = text_at(event, "/challenge/variant/key");
  const session::TimeControl clock{number("/challenge/timeControl/limit"),
                                   number("/challenge/timeControl/increment")};
  // A challenge that was waiting when the stream opened has no `compat`, so the clock is checked
  // too.
  if (!is_plain_name(id) || !is_playable(variant) || !allows_challenge(clock) ||
      is_false_at(event, "/compat/board"))
    return;

  std::string from = api.shown(text_at(event, "/challenge/challenger/name"));
  if (const auto rating = number_at(event, "/challenge/challenger/rating"))
    from += fmt::format(" ({})", *rating);
  const int days = number("/challenge/timeControl/daysPerTurn");
  const std::string untimed = days > 0 ? fmt::format("{} days a move", days) : "no clock";
  const std::string terms = (clock.is_timed() ? clock.text() : untimed) +
                            (variant == "chess960" ? ", Chess960" : "") +
                            (variant == "fromPosition" ? ", from a position" : "") +
                            (is_true_at(event, "/challenge/rated") ? ", rated" : ", casual");
  const bool is_rematch = !text_at(event, "/challenge/rematchOf").empty();
  const Pace pace{clock, is_rematch, variant == "chess960" || variant == "fromPosition"};
  forget_challenge(id);
  if (challenges_.size() < most_challenges)
    challenges_.push_back({id, from, terms, pace, is_rematch});
}

void AccountEvents::forget_what_is_repeated() {
  games_.clear();
  std::erase_if(challenges_, [](const Challenge& challenge) { return !challenge.is_rematch; });
}

bool AccountEvents::forget_challenge(const std::string& id) {
  return std::erase_if(challenges_, [&](const Challenge& one) { return one.id == id; }) > 0;
}

}  // namespace ajeeb::lichess
