// The data that describes an online game, and the lobby in which one is found.
#pragma once

#include <boost/describe.hpp>

#include "bridge/games/game.hpp"
#include "bridge/session/clocks.hpp"

namespace ajeeb::session {

inline constexpr const char* no_help_online =
    "hints and reviews are off during a game on Lichess, because of its rules on fair play";

/// Identifies an online game, and our side in it.
struct OnlineSummary {
  std::string id;  ///< The server's name for the game. It is empty while one is being found.
  games::Side side = games::Side::white;
  bool over = false;

  bool operator==(const OnlineSummary&) const = default;
};
BOOST_DESCRIBE_STRUCT(OnlineSummary, (), (id, side, over))

/// The state of an online game, as the server reports it.
struct OnlineGame {
  OnlineSummary summary;
  games::GameRecord record;
  std::optional<ClockTimes> clocks;
  std::optional<games::Side> draw_offer;  ///< The side that has offered a draw.
  /// The time that the side to move has left for its first move, before the game is aborted.
  std::optional<ClockTimes> first_move;
};

struct Challenge {
  std::string id;
  std::string from;      ///< "mary (1650)"
  std::string terms;     ///< "10+5, rated"
  std::string warning;   ///< A sentence that warns if the arm is too slow for it.
  bool refused = false;  ///< The arm is so slow that it cannot be accepted.
  bool is_rematch = false;

  bool operator==(const Challenge&) const = default;
};
BOOST_DESCRIBE_STRUCT(Challenge, (), (id, from, terms, warning, refused, is_rematch))

/// What people see of Lichess, apart from the game itself.
struct Lobby {
  struct Offer {
    std::string clock;
    std::string warning;
    std::string seek_warning;  ///< The warning for a seek, whose first move has a deadline.

    bool operator==(const Offer&) const = default;
  };

  bool has_token = false;
  std::string account;   ///< The user name. It is empty until Lichess has sent it.
  std::string activity;  ///< A sentence on what the bridge is waiting for, if anything.
  bool looking = false;  ///< A game is being looked for.
  std::string fault;     ///< Why the bridge has given up, if it has.
  std::vector<Offer> clocks;
  std::vector<Challenge> challenges;
  bool move_unsent = false;  ///< The server has not yet confirmed our latest move.

  /// Whether that move is waiting for the connection to come back.
  [[nodiscard]] bool is_move_stuck() const { return move_unsent && !activity.empty(); }
  bool operator==(const Lobby&) const = default;
};
BOOST_DESCRIBE_STRUCT(Lobby::Offer, (), (clock, warning, seek_warning))
BOOST_DESCRIBE_STRUCT(Lobby, (),
                      (has_token, account, activity, looking, fault, clocks, challenges,
                       move_unsent))

}  // namespace ajeeb::session
