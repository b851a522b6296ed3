#pragma once

#include <string>
#include <vector>

namespace ajeeb::cli {

struct ConfigLine {
  std::string name;
  std::string value;
  std::string place;  ///< "FILE, line 3"
};

/// Its lines of `name = value`. Boost's reader would cut a value at any #, even in quotes. Throws
/// InputError.
[[nodiscard]] std::vector<ConfigLine> read_config_file(const std::string& file);

}  // namespace ajeeb::cli
