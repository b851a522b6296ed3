#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/chess/fen.hpp"

namespace ajeeb::cli {

/// One published count.
struct PerftCheck {
  int line = 0;
  chess::Position position;
  int depth = 0;
  std::uint64_t leaves = 0;
};

/// Reads lines of the form `FEN ;D1 20 ;D2 400`. Throws InputError with the line and the cause.
[[nodiscard]] std::vector<PerftCheck> parse_perft_suite(std::string_view epd,
                                                        chess::Castling castling);

}  // namespace ajeeb::cli
