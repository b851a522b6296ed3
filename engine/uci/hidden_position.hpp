#pragma once

// `position startpos values a7=3 b7=8 ... moves e2e4 d7d5 e4d5? ...`

#include "engine/hidden/view.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::uci {

/// The view of the player whose values are not given. Throws InputError.
[[nodiscard]] hidden::View parse_hidden_position(text::Words words, chess::Castling castling,
                                                 hidden::FailedCapture rule);

/// The whole `position` line that tells `player` what they may know, and no more.
[[nodiscard]] std::string hidden_position_command(const hidden::Game& game,
                                                  const hidden::Values& values,
                                                  chess::Color player);

}  // namespace ajeeb::uci
