#pragma once

#include "bridge/lichess/api.hpp"
#include "bridge/lichess/events.hpp"
#include "bridge/lichess/terms.hpp"

namespace ajeeb::lichess {

/// The account's stream of events, with the open challenges and the games in progress that it has
/// announced. Those that cannot be played on a real board are left out.
class EventStream {
 public:
  struct Game {
    std::string id;
    bool can_wait = false;  ///< It is a correspondence game.
  };
  struct Listener {
    /// A new stream has had time to list the games and challenges that already exist.
    std::function<void()> on_settled;
    std::function<void(const Game&)> on_game_start;
    /// Is called for every event, after `on_game_start`.
    std::function<void(const Message&)> on_event;
    /// The stream has ended by itself. `had_settled` is false if it never worked.
    std::function<void(const Outcome&, bool had_settled)> on_end;
  };

  EventStream(platform::Scheduler& scheduler, Listener listener)
      : listener_(std::move(listener)), settling_(scheduler) {}

  /// Does nothing if the stream is open. `user` is the account's id.
  void open(Api& api, const std::string& user);
  void close();
  /// Closes the stream, and forgets what it has announced.
  void clear();
  /// Returns whether there was such a challenge.
  bool forget_challenge(const std::string& id);

  [[nodiscard]] bool is_settled() const { return settled_; }
  [[nodiscard]] const std::vector<Game>& games() const { return games_; }
  /// Each comes with a warning if an arm that takes `arm_seconds` for a piece is too slow for it.
  [[nodiscard]] std::vector<session::Challenge> challenges(int arm_seconds) const;

 private:
  struct Challenge {
    session::Challenge shown;
    Pace pace;
  };

  void on_event(const Api& api, const std::string& user, const Message& event);
  void add_challenge(const Api& api, const Message& event);

  Listener listener_;
  Api::Call stream_;
  platform::Timer settling_;
  bool settled_ = false;
  std::vector<Challenge> challenges_;
  std::vector<Game> games_;
};

}  // namespace ajeeb::lichess
