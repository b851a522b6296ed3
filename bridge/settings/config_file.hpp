#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bridge/settings/values.hpp"

namespace ajeeb::settings {

struct ConfigLine {
  std::string name;  ///< In lower case.
  std::string value;
  int number = 0;  ///< The first line is 1.
};

/// The `name = value` lines of a decoded file, in order. `file` is only for messages. Throws
/// InputError.
[[nodiscard]] std::vector<ConfigLine> parse_config(const std::string& file,
                                                   std::string_view contents);

/// The settings in a configuration file. Throws InputError, which gives the line at fault.
[[nodiscard]] Values read_config(const std::string& file);

}  // namespace ajeeb::settings
