#pragma once

#include "bridge/lichess/api.hpp"
#include "bridge/lichess/events.hpp"

namespace ajeeb::lichess {

/// Asks Lichess for the game that someone wants: posts a seek, sends a challenge or accepts one.
/// The start of the game is then announced on the account's `EventStream`.
class GameFinder {
 public:
  struct Listener {
    std::function<void(const std::string&)> tell;
    /// Lichess has accepted the seek into its pool.
    std::function<void()> on_seek_posted;
    /// The pause after a withdrawn seek is over.
    std::function<void()> on_may_seek;
    /// The request has failed, or the seek has ended. It may be sent again.
    std::function<void(const Outcome&)> on_request_end;
    /// No game will come of the request.
    std::function<void(const std::string& cause)> give_up;
  };

  /// `seek_withdrawn` is what `seek_withdrawn()` returned before the restart.
  GameFinder(platform::Scheduler& scheduler, std::optional<platform::Timestamp> seek_withdrawn,
             Listener listener);

  /// Records what is wanted, but sends nothing yet. `api` must last until `withdraw` or `finish`.
  void start(Api& api, const FindGame& wanted);
  /// Sends the seek or the challenge, or accepts one of `challenges`, if that is possible now.
  void send_request(const std::vector<session::Challenge>& challenges);
  /// Gives up if the event says that our challenge was declined or cancelled.
  void on_event(const Message& event);
  /// Ends the search, and withdraws any seek or challenge.
  void withdraw();
  /// Ends the search because a game has been found.
  void finish();

  /// Empty unless a search is in progress.
  [[nodiscard]] const std::optional<FindGame>& wanted() const { return wanted_; }
  [[nodiscard]] bool has_request() const { return request_ != nullptr; }
  /// The challenge that was sent or accepted, whose id becomes the game's. It may be empty.
  [[nodiscard]] const std::string& challenge_id() const { return challenge_id_; }
  /// When a seek was last withdrawn, if Lichess may not have noticed that yet. This is saved, so
  /// that the next process also waits before it seeks.
  [[nodiscard]] std::optional<platform::Timestamp> seek_withdrawn() const;
  /// A sentence that says what the search is waiting for.
  [[nodiscard]] std::string activity(const std::vector<session::Challenge>& challenges) const;

 private:
  void send_seek(const FindGame& wanted);
  void send_challenge(const FindGame& wanted);
  void challenge_computer(const FindGame& wanted);
  /// With an empty `id`, accepts the first challenge that the arm is fast enough for.
  void accept(const std::string& id, const std::vector<session::Challenge>& challenges);
  void on_challenge_closed(const std::string& how);
  void on_request_end(const Outcome& outcome);
  [[nodiscard]] bool is_seeking() const;
  /// Delays the next seek until Lichess has dropped the one that was withdrawn at that time.
  void pause_seeking(platform::Timestamp withdrawn);

  platform::Scheduler& scheduler_;
  Listener listener_;
  Api* api_ = nullptr;
  std::optional<FindGame> wanted_;
  Api::Call request_;  ///< The seek, the challenge or the acceptance.
  std::string challenge_id_;
  platform::Timer start_timeout_;  ///< Runs from a successful request until its game starts.
  platform::Timestamp seek_withdrawn_ = 0;
  platform::Timer seek_pause_;
};

/// Lichess notices that a seek's connection has closed only when it next writes to it, which it
/// does every 10 seconds. Until then it may still pair us, and it answers another seek with a 429.
inline constexpr std::chrono::seconds time_to_drop_seek{13};

}  // namespace ajeeb::lichess
