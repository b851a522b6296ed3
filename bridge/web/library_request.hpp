// What a page asks about games other than the one being played. The host has no part in these.
#pragma once

#include <variant>

#include "bridge/games/game.hpp"

namespace ajeeb::web {

struct ListGames {
  std::size_t count = 0;
};
/// Of the games in an upload.
struct ListUpload {
  std::string name;
  std::string bytes;
};
/// Is answered with the game, and with the number that the next three take.
struct OpenStudy {
  std::string name;  ///< From the list of past games; empty for the table's game.
};
/// Begins the review, or asks how far it is.
struct ReviewStudy {
  std::uint64_t study = 0;
};
struct ExportStudy {
  std::uint64_t study = 0;
};
/// Puts it on the table, as far as its first `moves`.
struct PlayOn {
  std::uint64_t study = 0;
  std::size_t moves = 0;
  std::string people;
};
struct GetRules {
  std::string kind;
  std::string rule;
};
/// Is answered with the FEN of what someone has drawn.
struct CheckPosition {
  std::string kind;
  games::Snapshot drawn{};
};

using LibraryRequest = std::variant<ListGames, ListUpload, OpenStudy, ReviewStudy, ExportStudy,
                                    PlayOn, GetRules, CheckPosition>;

}  // namespace ajeeb::web
