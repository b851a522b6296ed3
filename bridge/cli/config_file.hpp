#pragma once

#include <string>
#include <vector>

namespace ajeeb::cli {

struct ConfigLine {
  std::string name;
  std::string value;
  std::string place;  ///< "FILE, line 3"
};

/// Whether text from such a file may be a token of Lichess, which no message may repeat.
[[nodiscard]] bool may_hold_secret(std::string_view text);

/// The lines of `name = value` in a decoded file. They are read by Boost.PropertyTree, since
/// Boost.Program_options would cut a value at any #, even in quotes. Throws InputError.
[[nodiscard]] std::vector<ConfigLine> parse_config(const std::string& file,
                                                   std::string_view contents);

}  // namespace ajeeb::cli
