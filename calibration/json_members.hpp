#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace ajeeb::calibration {

struct JsonMember {
  std::string key;
  boost::json::value value;
  int line;
};

/// The members of a JSON object as they stand in the text, repeated keys too. Comments and trailing
/// commas are allowed. Throws InputError with the line.
[[nodiscard]] std::vector<JsonMember> parse_json_members(std::string_view text);

}  // namespace ajeeb::calibration
