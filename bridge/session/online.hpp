// A game against someone elsewhere, which a server referees.
#pragma once

#include <boost/describe.hpp>

#include "bridge/games/game.hpp"
#include "bridge/session/clocks.hpp"

namespace ajeeb::session {

inline constexpr const char* no_help_online =
    "hints and reviews are off while a game on Lichess is running, as its rules of fair play ask";

/// The table's place in such a game.
struct OnlineSummary {
  std::string id;  ///< The server's name for the game. It is empty while one is being found.
  games::Side side = games::Side::white;
  bool over = false;

  bool operator==(const OnlineSummary&) const = default;
};
BOOST_DESCRIBE_STRUCT(OnlineSummary, (), (id, side, over))

/// The game as the table is to show it.
struct OnlineGame {
  OnlineSummary summary;
  games::GameRecord record;
  std::optional<ClockTimes> clocks;
  std::optional<games::Side> draw_offer;  ///< Whose it is.
  /// The time that the side to move has left for its first move, before the game is aborted.
  std::optional<ClockTimes> first_move;
};

struct Challenge {
  std::string id;
  std::string from;      ///< "mary (1650)"
  std::string terms;     ///< "10+5, rated"
  std::string warning;   ///< A sentence, if the arm is too slow for it.
  bool refused = false;  ///< The arm is so slow that it cannot be accepted.
  bool is_rematch = false;

  bool operator==(const Challenge&) const = default;
};
BOOST_DESCRIBE_STRUCT(Challenge, (), (id, from, terms, warning, refused, is_rematch))

/// What people see of the server, apart from the game.
struct Lobby {
  struct Offer {
    std::string clock;
    std::string warning;
    std::string seek_warning;  ///< In its place for a seek, whose first move has a deadline.

    bool operator==(const Offer&) const = default;
  };

  bool has_token = false;
  std::string account;   ///< Empty until the server has said.
  std::string activity;  ///< A sentence on what is awaited; empty if nothing.
  bool looking = false;  ///< For a game.
  std::string fault;     ///< Why it has given up.
  std::vector<Offer> clocks;
  std::vector<Challenge> challenges;
  bool move_unsent = false;  ///< The server has not yet confirmed our latest move.

  /// Whether that move waits for a connection.
  [[nodiscard]] bool is_move_stuck() const { return move_unsent && !activity.empty(); }
  bool operator==(const Lobby&) const = default;
};
BOOST_DESCRIBE_STRUCT(Lobby::Offer, (), (clock, warning, seek_warning))
BOOST_DESCRIBE_STRUCT(Lobby, (),
                      (has_token, account, activity, looking, fault, clocks, challenges,
                       move_unsent))

}  // namespace ajeeb::session
