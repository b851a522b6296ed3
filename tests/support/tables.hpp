#pragma once

#include <string>

#include "calibration/check/check.hpp"
#include "calibration/file/reader.hpp"

namespace ajeeb::test {

/// A made-up table in the shape of controlMovements.json: a1 is [180, 190, 27], and h8 is
/// [222, 127, 30.5].
inline std::string even_table() {
  std::string json = "{";
  for (int file = 0; file < 8; ++file) {
    for (int rank = 0; rank < 8; ++rank) {
      json += std::string(json.size() > 1 ? "," : "") + "\n  \"" + static_cast<char>('a' + file) +
              std::to_string(rank + 1) + "\": [" + std::to_string(180 + 6 * file) + ", " +
              std::to_string(190 - 9 * rank) + ", " + std::to_string(27 + rank / 2) +
              (rank % 2 == 0 ? "]" : ".5]");
    }
  }
  return json + "\n}\n";
}

inline calibration::Calibration calibration_of(std::string_view json) {
  return checked(calibration::parse_draft(json));
}

/// `text` with its first `from` made `to`. Throws if there is none.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace ajeeb::test
