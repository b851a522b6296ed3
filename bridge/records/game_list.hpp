// Lists of games, for a person to choose from.
#pragma once

#include <boost/describe.hpp>

#include "bridge/records/pgn.hpp"

namespace ajeeb::records {

/// Each text is a single line, and is empty if it is not known.
struct GameSummary {
  std::string file;
  int index = 1;     ///< Within that file.
  std::string game;  ///< The name of its games::Kind.
  std::string date;
  std::string white;
  std::string black;
  std::string result;  ///< "1-0", or "*" if it is unfinished.
  std::string opening;
  std::size_t plies = 0;
  std::string fault;  ///< Why its moves cannot be read.
  /// The side that moves first, whose points come first in `result`. In checkers it is Black.
  std::string first = "white";
  std::string winner;  ///< "white" or "black".

  /// "2026.12.25  Person - Ajeeb  1-0  31 moves  B20 Sicilian defence". The players are in the
  /// order of the result. If Black comes first, as in checkers, their colours are spelt out.
  [[nodiscard]] std::string text() const;
};
BOOST_DESCRIBE_STRUCT(GameSummary, (),
                      (file, index, game, date, white, black, result, opening, plies, fault, first,
                       winner))

[[nodiscard]] GameSummary summarise(const PgnGame& pgn, const std::string& file, int index);

/// An array of objects with the members above.
[[nodiscard]] std::string to_json(const std::vector<GameSummary>& games);

}  // namespace ajeeb::records
