#pragma once

#include "bridge/lichess/api.hpp"
#include "bridge/lichess/events.hpp"
#include "bridge/lichess/terms.hpp"

namespace ajeeb::lichess {

/// What the account's stream of events has said: the open challenges and the games in progress.
/// Those that cannot be played from a real board are left out.
class AccountEvents {
 public:
  struct Challenge {
    std::string id;
    std::string from;   ///< "mary (1650)"
    std::string terms;  ///< "10+5, rated"
    Pace pace;
    bool is_rematch = false;

    [[nodiscard]] session::Challenge as_shown(int arm_seconds) const;
  };
  struct Game {
    std::string id;
    bool can_wait = false;  ///< It is a game of correspondence.
  };

  /// `user` is the account's id. Returns the game, if the event is the start of one.
  std::optional<Game> note(const Message& event, const std::string& user, const Api& api);
  /// A new stream repeats the games and the challenges, but it does not repeat a rematch offer.
  void forget_what_is_repeated();
  /// Returns whether there was such a challenge.
  bool forget_challenge(const std::string& id);

  [[nodiscard]] const std::vector<Challenge>& challenges() const { return challenges_; }
  [[nodiscard]] const std::vector<Game>& games() const { return games_; }

 private:
  void note_challenge(const Message& event, const Api& api);

  std::vector<Challenge> challenges_;
  std::vector<Game> games_;
};

}  // namespace ajeeb::lichess
