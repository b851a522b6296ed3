#pragma once

#include "bridge/games/game.hpp"

namespace ajeeb::records {

struct Opening {
  std::string code;  ///< "B20"
  std::string name;
  std::string variation;

  /// "B20 Sicilian: wing gambit"; empty if there is none.
  [[nodiscard]] std::string text() const;
};

/// The names of openings, by the positions that they reach.
class OpeningNames {
 public:
  /// Reads PGN with the tags ECO, Opening and Variation. Throws InputError.
  explicit OpeningNames(std::string pgn);

  /// From the file that AJEEB_ECO names, or else pgn-extract's. With neither, it knows none.
  [[nodiscard]] static const OpeningNames& installed();

  /// That of the last position of `game` that has one. It is empty if none has, and, for fair
  /// play, while the game is running on a server.
  [[nodiscard]] Opening of(const games::Game& game) const;

 private:
  std::map<std::string, Opening> by_position_;
  std::size_t longest_ = 0;  ///< In plies.
};

}  // namespace ajeeb::records
