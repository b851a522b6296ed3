#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/chess/fen.hpp"

namespace ajeeb::chess {

/// A line of an EPD file, or of a list of FENs.
struct EpdLine {
  int number;
  Position position;
  std::vector<std::string_view> operations;  ///< Such as "bm Nf3" and "D1 20".
};

/// Calls `take` for each line of decoded text that is neither empty nor a # comment. Throws
/// InputError with the line, also for an InputError from `take`.
void read_epd(std::string text, Castling castling, const std::function<void(const EpdLine&)>& take);

}  // namespace ajeeb::chess
