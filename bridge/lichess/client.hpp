#pragma once

#include "bridge/lichess/event_stream.hpp"
#include "bridge/lichess/game_finder.hpp"
#include "bridge/lichess/live_game.hpp"

namespace ajeeb::lichess {

/// The bridge's connection to Lichess. It signs in, decides when the `EventStream`, the
/// `GameFinder` and a `LiveGame` are needed, and retries after failures. It sends nothing until
/// someone asks for a game or opens the lobby, or there is an online game to continue.
class Client final : public session::GameServer {
 public:
  struct Callbacks {
    platform::Http http;
    /// Shows a message to everyone.
    std::function<void(const std::string&)> tell;
    /// Whether the real board matches the game, with no prompt open.
    std::function<bool()> board_is_ready;
    /// How long the arm takes to move one piece, or 0 if there is no arm.
    std::function<int()> arm_seconds;
  };

  Client(platform::Scheduler& scheduler, const games::CurrentGame& current_game,
         session::OnlinePlay& play, std::optional<platform::Timestamp> seek_withdrawn,
         Callbacks callbacks);

  /// Returns the reply. Throws InputError if the request is refused.
  std::string handle(const Request& request);
  /// Must be called when the current game or the real board may have changed.
  void on_game_change();
  [[nodiscard]] bool has_account() const { return api_.has_value(); }
  [[nodiscard]] auto seek_withdrawn() const { return finder_.seek_withdrawn(); }

  [[nodiscard]] bool is_reachable() const override {
    return api_ && fault_.empty() && !unreachable_;
  }
  void send_draw(bool wanted) override { connected_game().send_draw(wanted); }
  void send_resignation() override { connected_game().resign(); }

 private:
  void sign_in(const Account& account);
  std::string find_game(const FindGame& wanted);
  void stop_looking();
  void decline(const std::string& id);
  void require_account() const;
  /// Throws InputError if there is no connection to a game.
  [[nodiscard]] LiveGame& connected_game();

  /// Whether the current game is an unfinished game on Lichess.
  [[nodiscard]] bool has_online_game() const;
  /// Takes the step that is due, and updates the lobby.
  void advance();
  /// The steps are to fetch the account, to open the event stream, and to ask for a game.
  void take_next_step();
  void fetch_account();
  void on_game_start(const EventStream::Game& game);
  void ask_for_game();
  void follow(const std::string& id);
  /// Tries again later, or gives up if that would not help.
  void on_failure(const Outcome& outcome);
  void give_up(const std::string& cause);
  void keep_lobby_open(platform::Milliseconds time);
  void watch_outage();
  [[nodiscard]] std::string activity(const std::vector<session::Challenge>& challenges) const;
  void show_lobby();

  platform::Scheduler& scheduler_;
  const games::CurrentGame& current_game_;
  session::OnlinePlay& play_;
  Callbacks callbacks_;
  std::optional<Api> api_;
  Api::Call account_call_;
  std::string user_;  ///< The account's id.
  std::string user_name_;

  std::string fault_;         ///< Why the client has given up. The next request clears it.
  std::string last_failure_;  ///< Why Lichess cannot be reached at the moment.
  int failures_in_a_row_ = 0;
  Backoff backoff_;
  platform::Timer outage_;  ///< Runs while the current online game has no connection.
  bool unreachable_ = false;

  platform::Timer lobby_open_;  ///< The event stream stays open while this runs.
  EventStream events_;
  GameFinder finder_;
  std::unique_ptr<LiveGame> game_;
  bool was_shown_ = false;  ///< `game_` has been the current game.
};

}  // namespace ajeeb::lichess
