// What the server's streams say, read from their JSON. A member that is absent, or of another type
// than the API gives, counts as empty.
#pragma once

#include <boost/json/object.hpp>

#include "bridge/session/online.hpp"

namespace ajeeb::lichess {

using Message = boost::json::object;

/// `pointer` is like "/game/variant/key".
[[nodiscard]] std::string text_at(const Message& message, std::string_view pointer);
[[nodiscard]] std::optional<std::int64_t> number_at(const Message& message,
                                                    std::string_view pointer);
[[nodiscard]] bool is_true_at(const Message& message, std::string_view pointer);
/// Unlike `!is_true_at`, this does not hold for a member that is absent.
[[nodiscard]] bool is_false_at(const Message& message, std::string_view pointer);

/// Chess, from any position, and Chess960.
[[nodiscard]] bool is_playable(const std::string& variant);

/// The game of a `gameFull` before its first move, for the account with that id. Throws InputError.
[[nodiscard]] session::OnlineGame read_game(const Message& full, const std::string& user,
                                            const std::string& url);
/// `game` as a `gameState` has it. Throws InputError.
[[nodiscard]] session::OnlineGame with_state(session::OnlineGame game, const Message& state);

}  // namespace ajeeb::lichess
