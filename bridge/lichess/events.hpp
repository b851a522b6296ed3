// Reads the JSON messages of Lichess's streams. A member that is absent, or that has the wrong
// type, counts as empty.
#pragma once

#include <boost/json/value.hpp>

#include "bridge/session/online.hpp"

namespace ajeeb::lichess {

using Message = boost::json::value;

/// `pointer` is a JSON pointer, such as "/game/variant/key".
[[nodiscard]] std::string text_at(const Message& message, std::string_view pointer);
[[nodiscard]] std::optional<std::int64_t> number_at(const Message& message,
                                                    std::string_view pointer);
[[nodiscard]] bool flag_at(const Message& message, std::string_view pointer,
                           bool if_absent = false);

/// True for standard chess from any position, and for Chess960.
[[nodiscard]] bool is_playable(const std::string& variant);

/// Reads a `gameFull` message, without its moves. `user` is the account's id. Throws InputError.
[[nodiscard]] session::OnlineGame read_game(const Message& full, const std::string& user,
                                            const std::string& url);
/// Returns `game`, updated from a `gameState` message. Throws InputError.
[[nodiscard]] session::OnlineGame with_state(session::OnlineGame game, const Message& state);

}  // namespace ajeeb::lichess
