#include "bridge/lichess/game_finder.hpp"

#include <fmt/core.h>

#include "bridge/lichess/terms.hpp"

namespace ajeeb::lichess {
namespace {

/// A challenge that is not kept alive expires after 20 seconds.
constexpr std::chrono::seconds time_for_game_to_start{25};

}  // namespace

GameFinder::GameFinder(platform::Scheduler& scheduler,
                       std::optional<platform::Timestamp> seek_withdrawn, Listener listener)
    : scheduler_(scheduler),
      listener_(std::move(listener)),
      start_timeout_(scheduler),
      seek_pause_(scheduler) {
  if (seek_withdrawn) pause_seeking(*seek_withdrawn);
}

void GameFinder::start(Api& api, const FindGame& wanted) {
  api_ = &api;
  wanted_ = wanted;
}

void GameFinder::send_request(const std::vector<session::Challenge>& challenges) {
  const FindGame wanted = wanted_.value();
  if (wanted.way == FindGame::Way::seek && !seek_pause_.running()) send_seek(wanted);
  if (wanted.way == FindGame::Way::challenge) send_challenge(wanted);
  if (wanted.way == FindGame::Way::computer) challenge_computer(wanted);
  if (wanted.way == FindGame::Way::accept) accept(wanted.name, challenges);
}

void GameFinder::send_seek(const FindGame& wanted) {
  request_ =
      api_->stream("/api/board/seek",
                   fmt::format("time={:g}&increment={}&rated={}", wanted.clock.initial / 60.0,
                               wanted.clock.increment, wanted.rated),
                   {.on_open = listener_.on_seek_posted, .on_end = [this](const Outcome& outcome) {
                      if (outcome.status == 0) pause_seeking(scheduler_.now());
                      on_request_end(outcome);
                    }});
}

void GameFinder::send_challenge(const FindGame& wanted) {
  request_ =
      api_->stream("/api/challenge/" + wanted.name,
                   fmt::format("clock.limit={}&clock.increment={}&rated={}&keepAliveStream=true",
                               wanted.clock.initial, wanted.clock.increment, wanted.rated),
                   {.on_message =
                        [this](const Message& message) {
                          if (const std::string id = text_at(message, "/id"); is_plain_name(id))
                            challenge_id_ = id;
                          const std::string done = text_at(message, "/done");
                          if (!done.empty() && done != "accepted")
                            on_challenge_closed(api_->sanitised(done));
                        },
                    .on_end = std::bind_front(&GameFinder::on_request_end, this)});
}

void GameFinder::challenge_computer(const FindGame& wanted) {
  request_ = api_->request("/api/challenge/ai",
                           fmt::format("level={}&clock.limit={}&clock.increment={}", wanted.level,
                                       wanted.clock.initial, wanted.clock.increment),
                           {.on_end = std::bind_front(&GameFinder::on_request_end, this)});
}

void GameFinder::accept(const std::string& id, const std::vector<session::Challenge>& challenges) {
  const auto chosen = std::ranges::find_if(challenges, [&](const session::Challenge& challenge) {
    return (id.empty() || challenge.id == id) && !challenge.refused;
  });
  if (chosen == challenges.end()) {
    if (!id.empty()) listener_.give_up("that challenge is no longer open");
    return;
  }
  listener_.tell(fmt::format("Accepting the challenge from {}: {}.", chosen->from, chosen->terms));
  if (!chosen->warning.empty()) listener_.tell(chosen->warning);
  challenge_id_ = chosen->id;
  request_ = api_->request("/api/challenge/" + challenge_id_ + "/accept", "",
                           {.on_end = std::bind_front(&GameFinder::on_request_end, this)});
}

void GameFinder::on_event(const Message& event) {
  if (challenge_id_.empty() || challenge_id_ != text_at(event, "/challenge/id")) return;
  const std::string type = text_at(event, "/type");
  if (type == "challengeDeclined") on_challenge_closed("declined");
  if (type == "challengeCanceled") on_challenge_closed("cancelled");
}

void GameFinder::on_challenge_closed(const std::string& how) {
  challenge_id_.clear();
  listener_.give_up("the challenge was " + how);
}

// A seek ends in the same way when it is taken and when it expires. Only the events tell which.
void GameFinder::on_request_end(const Outcome& outcome) {
  if (outcome.succeeded() && !is_seeking()) {
    return start_timeout_.start(time_for_game_to_start, [this] {
      listener_.give_up("Lichess did not start the game. Try again");
    });
  }
  request_.reset();
  listener_.on_request_end(outcome);
}

void GameFinder::withdraw() {
  if (wanted_ && wanted_->way == FindGame::Way::challenge && !challenge_id_.empty())
    api_->post("/api/challenge/" + challenge_id_ + "/cancel");
  if (is_seeking()) pause_seeking(scheduler_.now());
  finish();
}

void GameFinder::finish() {
  wanted_.reset();
  request_.reset();
  start_timeout_.cancel();
  challenge_id_.clear();
}

bool GameFinder::is_seeking() const {
  return request_ && wanted_ && wanted_->way == FindGame::Way::seek;
}

void GameFinder::pause_seeking(platform::Timestamp withdrawn) {
  const platform::Milliseconds passed((scheduler_.now() - withdrawn) / 1000);
  // A time in the future was saved before the computer was restarted.
  if (passed.count() < 0 || passed >= time_to_drop_seek) return;
  seek_withdrawn_ = withdrawn;
  seek_pause_.start(time_to_drop_seek - passed, listener_.on_may_seek);
}

std::optional<platform::Timestamp> GameFinder::seek_withdrawn() const {
  if (is_seeking()) return scheduler_.now();
  return seek_pause_.running() ? std::optional(seek_withdrawn_) : std::nullopt;
}

std::string GameFinder::activity(const std::vector<session::Challenge>& challenges) const {
  if (!wanted_) return "";
  switch (wanted_->way) {
    case FindGame::Way::resume: return "Looking for your game on Lichess.";
    case FindGame::Way::seek:
      return seek_pause_.running() ? "Waiting a few seconds for Lichess to drop your previous seek."
                                   : "Seeking a game of " + wanted_->clock.text() + '.';
    case FindGame::Way::challenge: return "Waiting for " + wanted_->name + " to accept.";
    case FindGame::Way::computer: return "Starting a game against Lichess's computer.";
    case FindGame::Way::accept: break;
  }
  if (request_ || challenges.empty() || !challenges.back().refused)
    return "Waiting for a challenge.";
  return fmt::format("The challenge from {} cannot be accepted. {} Waiting for another one.",
                     challenges.back().from, challenges.back().warning);
}

}  // namespace ajeeb::lichess
