#pragma once

#include "bridge/lichess/account_events.hpp"
#include "bridge/lichess/live_game.hpp"

namespace ajeeb::lichess {

/// The table's way to Lichess: it finds games, and plays the other side of each. It sends nothing
/// until someone asks for a game or the lobby, or the table has a game to go on with.
class Client final : public session::GameServer {
 public:
  struct Callbacks {
    platform::Http http;
    std::function<void(const std::string&)> tell;
    /// Whether the pieces stand as the game has them, with nobody asked to do anything.
    std::function<bool()> board_is_ready;
    /// How long the arm takes to move one piece; 0 if there is no arm.
    std::function<int()> arm_seconds;
  };

  Client(platform::Scheduler& scheduler, const games::CurrentGame& current_game,
         session::OnlinePlay& play, std::optional<platform::Timestamp> seek_withdrawn,
         Callbacks callbacks);

  /// Returns the answer. Throws InputError to refuse.
  std::string handle(const Request& request);
  [[nodiscard]] bool has_account() const { return api_.has_value(); }
  /// The table's game or its board may have changed.
  void on_game_change();
  /// When a seek was last withdrawn, if the server may not have noticed that yet. It is saved, so
  /// that the next process waits too.
  [[nodiscard]] std::optional<platform::Timestamp> seek_withdrawn() const;

  [[nodiscard]] bool is_reachable() const override {
    return api_ && fault_.empty() && !out_of_reach_;
  }
  void send_draw(bool wanted) override { required_game().answer_draw(wanted); }
  void send_resignation() override { required_game().resign(); }

 private:
  void sign_in(const Account& account);
  std::string find_game(const FindGame& wanted);
  void stop_looking();
  void decline(const std::string& id);
  void require_account() const;
  [[nodiscard]] LiveGame& required_game();

  [[nodiscard]] bool table_has_game() const;
  /// Takes the next step that is due: learns who we are, opens the events, or asks for a game.
  void proceed();
  void ask_who_we_are();
  void open_events();
  void close_events();
  void on_event(const Message& event);
  void on_game_start(const AccountEvents::Game& game);
  void ask_for_game();
  void send_seek(const FindGame& wanted);
  void send_challenge(const FindGame& wanted);
  void challenge_computer(const FindGame& wanted);
  /// Accepts the challenge with that id, or else the first one that the arm is quick enough for.
  void accept(const std::string& id);
  [[nodiscard]] bool is_seeking() const;
  /// Keeps the next seek back until the server has dropped the one that was withdrawn then.
  void pause_seeking(platform::Timestamp withdrawn);
  void on_request_end(const Outcome& outcome);
  void follow(const std::string& id);
  /// Tries again later, or gives up if that is of no use.
  void on_failure(const Outcome& outcome);
  void give_up(const std::string& cause);
  [[nodiscard]] std::string activity() const;
  void keep_lobby_open(platform::Milliseconds time);
  void watch_outage();
  void show_lobby();

  platform::Scheduler& scheduler_;
  const games::CurrentGame& current_game_;
  session::OnlinePlay& play_;
  Callbacks callbacks_;
  std::optional<Api> api_;
  std::string user_;  ///< The account's id.
  std::string user_name_;
  std::string fault_;
  std::string trouble_;  ///< Why the server cannot be reached just now.
  Backoff backoff_;
  bool backing_off_ = false;
  int failures_ = 0;  ///< In a row.
  Api::Call account_call_;
  platform::Timer outage_;  ///< Runs while the table's game is not connected.
  bool out_of_reach_ = false;

  platform::Timer lobby_open_;  ///< The events are wanted while it runs, or a game is.
  Api::Call events_;
  platform::Timer settling_;  ///< Runs while the stream gives the games that are in progress.
  bool events_settled_ = false;
  AccountEvents heard_;

  std::optional<FindGame> wanted_;
  Api::Call request_;  ///< The seek, the challenge or the acceptance.
  std::string challenge_id_;
  platform::Timestamp seek_withdrawn_ = 0;
  platform::Timer seek_pause_;
  platform::Timer patience_;  ///< For a game that should follow from `request_`.
  Api::Call last_word_;       ///< A cancellation or a refusal, which nothing waits for.
  std::unique_ptr<LiveGame> game_;
  bool was_shown_ = false;  ///< That game has been on the table.
};

}  // namespace ajeeb::lichess
