#pragma once

#include "bridge/lichess/api.hpp"
#include "bridge/lichess/events.hpp"
#include "bridge/session/online_play.hpp"

namespace ajeeb::lichess {

/// Keeps the current game in step with one game on Lichess.
///
/// The server's game is authoritative. The current game may be ahead of it by one of our moves,
/// which is then sent. If it is unclear whether a move arrived, as after a lost reply or a restart,
/// the stream is reopened, and the move is sent again only if the server still lacks it.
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
  /// Why the game can no longer be followed. It is empty if all is well.
  [[nodiscard]] const std::string& fault() const { return fault_; }

  /// Whether the current game has a move of ours that the server's game lacks.
  [[nodiscard]] bool has_unsent_move() const { return !move_ahead().empty(); }
  /// Sends that move, unless it is already on its way.
  void send_move();
  // These require `is_connected()`.
  void send_draw(bool wanted);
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
  /// Our move that the server lacks, in the server's notation. It is empty if there is none.
  [[nodiscard]] std::string move_ahead() const;
  /// `what` completes the sentence "Lichess did not accept ...".
  void post(const std::string& action, const std::string& what);

  enum class Sending : std::uint8_t { none, in_flight, accepted, refused };

  Context context_;
  std::string id_;
  std::string user_;
  Api::Call stream_;
  Backoff backoff_;
  bool connected_ = false;
  std::string fault_;

  std::optional<session::OnlineGame> game_;  ///< The server's latest version.
  std::size_t known_plies_ = 0;
  bool is_chess960_ = false;
  Sending sending_ = Sending::none;
  std::size_t sent_after_ = 0;  ///< The plies before the move that `sending_` is about.
  Api::Call move_call_;
  platform::Timer confirmation_;
  bool takeback_declined_ = false;
  enum class Absence : std::uint8_t { none, brief, long_enough };
  Absence absence_ = Absence::none;  ///< How long the opponent has been away.
  platform::Timer claim_;            ///< Runs until the win may be claimed, or claimed again.
};

}  // namespace ajeeb::lichess
