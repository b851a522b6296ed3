// What a page asks about games other than the one being played. The host has no part in these.
//
// A page keeps the text of the game that it has opened, and sends it as the `bytes` of each request
// about that game. So the request means the same game after a restart of the bridge.
#pragma once

#include <variant>

#include "bridge/games/starts.hpp"

namespace ajeeb::web {

/// Lists `count` past games, after leaving out the newest `skip`.
struct ListGames {
  std::size_t count = 0;
  std::size_t skip = 0;
};
/// Of the games in an upload.
struct ListUpload {
  std::string name;
  std::string bytes;
};
/// Is answered with the game's positions, and with its text as PGN or PDN.
struct OpenStudy {
  std::string name;  ///< From the list of past games; empty for the table's game.
  int index = 1;     ///< Within that file.
};
/// Begins the review, or asks how far it is.
struct ReviewStudy {
  std::string bytes;
};
/// Puts it on the table, as far as its first `moves`.
struct PlayOn {
  std::size_t moves = 0;
  std::string people;
  std::string bytes;
};
/// Is answered with a view of that game before its first move.
struct GetRules {
  std::string kind;
  std::string rule;
  std::string start;  ///< A FEN; empty for the usual start.
};
/// Is answered with the FEN of what someone has drawn.
struct CheckPosition {
  std::string kind;
  games::Snapshot drawn{};
  games::CastlingHints castling;
};

using LibraryRequest =
    std::variant<ListGames, ListUpload, OpenStudy, ReviewStudy, PlayOn, GetRules, CheckPosition>;

/// Where the request keeps the file that comes with it. Null if it takes no file.
[[nodiscard]] inline std::string* bytes_in(LibraryRequest& request) {
  return std::visit(
      [](auto& asked) -> std::string* {
        if constexpr (requires { asked.bytes; }) return &asked.bytes;
        return nullptr;
      },
      request);
}

}  // namespace ajeeb::web
