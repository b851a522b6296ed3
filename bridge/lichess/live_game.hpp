#pragma once

#include <list>

#include "bridge/lichess/api.hpp"
#include "bridge/lichess/events.hpp"
#include "bridge/session/online_play.hpp"

namespace ajeeb::lichess {

/// Keeps the table and one game on the server in step.
///
/// The server's game is the true one. The table may be one move of ours ahead of it, and that move
/// is sent. After any doubt about it, such as a lost reply or a restart, the stream is opened
/// again, and the move is sent again only if the server still lacks it.
class LiveGame {
 public:
  struct Context {
    platform::Scheduler& scheduler;
    Api& api;
    const games::CurrentGame& current_game;
    session::OnlinePlay& play;
    std::function<void(const std::string&)> tell;
    /// `is_connected` or `fault` has changed.
    std::function<void()> on_change;
  };

  /// `user` is the account's id.
  LiveGame(Context context, std::string id, std::string user);

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] bool is_connected() const { return connected_; }
  /// Why it has given up; empty if it has not.
  [[nodiscard]] const std::string& fault() const { return fault_; }

  /// Whether the table has a move of ours that the server's game lacks.
  [[nodiscard]] bool has_unsent_move() const { return !move_ahead().empty(); }
  /// Sends our move, if the table has one that is not sent.
  void send_move();
  // Each throws InputError.
  void answer_draw(bool wanted);
  void resign();

 private:
  void open_stream();
  void reopen_stream();
  void on_message(const Message& message);
  void on_stream_end(const Outcome& outcome);
  void on_state(const Message& state);
  void on_move_reply(const Outcome& outcome);
  void on_opponent_gone(const Message& message);
  void claim_victory_if_allowed();
  void give_up(const std::string& cause);
  /// Our move that follows the server's on the table, as the server wants it; empty if none does.
  [[nodiscard]] std::string move_ahead() const;
  /// `what` completes "Lichess has not taken ...".
  void post(const std::string& action, const std::string& what);
  void require_connection() const;

  enum class Sending : std::uint8_t { none, in_flight, accepted, refused };

  Context context_;
  std::string id_;
  std::string user_;
  Api::Call stream_;
  Backoff backoff_;
  bool connected_ = false;
  std::string fault_;

  std::optional<session::OnlineGame> game_;  ///< As the server last gave it.
  std::size_t known_plies_ = 0;
  bool is_chess960_ = false;
  Sending sending_ = Sending::none;
  std::size_t sent_after_ = 0;  ///< The plies before the move that `sending_` is about.
  Api::Call move_call_;
  platform::Timer confirmation_;
  std::list<Api::Call> posts_;
  bool takeback_declined_ = false;
  enum class Absence : std::uint8_t { none, brief, long_enough };
  Absence absence_ = Absence::none;  ///< The opponent's.
  platform::Timer claim_;            ///< Runs until the win may be claimed, or claimed again.
};

}  // namespace ajeeb::lichess
