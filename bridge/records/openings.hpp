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

  /// The names from the file that AJEEB_ECO names, or else from pgn-extract's; empty if there is no
  /// such file. The first call reads the file, so a host must not call it on its main thread.
  [[nodiscard]] static const OpeningNames& installed();
  /// Never waits: null until a call of `installed` has finished reading the file.
  [[nodiscard]] static const OpeningNames* if_loaded();

  /// The name of the last position in `game` that has one. Empty if none has, and also, for fair
  /// play, while the game is running on a server.
  [[nodiscard]] Opening of(const games::Game& game) const;

 private:
  std::map<std::string, Opening> by_position_;
  std::size_t longest_ = 0;  ///< In plies.
};

}  // namespace ajeeb::records
