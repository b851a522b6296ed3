// Lists of games, for a person to choose from.
#pragma once

#include <boost/describe.hpp>

#include "bridge/records/pgn.hpp"

namespace ajeeb::records {

/// Its texts are one line each. What is not known is empty.
struct GameSummary {
  std::string file;
  int index = 1;     ///< Within that file.
  std::string game;  ///< The name of its kind.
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

  /// "2026.12.25  Person - Ajeeb  1-0  31 moves  B20 Sicilian defence". The players stand in the
  /// order of the result, and if that is not the order of chess, their colours are spelt out.
  [[nodiscard]] std::string text() const;
};
BOOST_DESCRIBE_STRUCT(GameSummary, (),
                      (file, index, game, date, white, black, result, opening, plies, fault, first,
                       winner))

[[nodiscard]] GameSummary summarise(const PgnGame& pgn, const std::string& file, int index);

/// An array of objects with the members above.
[[nodiscard]] std::string to_json(const std::vector<GameSummary>& games);

}  // namespace ajeeb::records
