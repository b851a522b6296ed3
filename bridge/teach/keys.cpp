#include "bridge/teach/keys.hpp"

#include <algorithm>
#include <map>

#include "engine/text/words.hpp"

namespace ajeeb::teach {

std::string to_keys(std::string_view bytes) {
  const std::map<std::string_view, char> special = {{"A", 'w'}, {"B", 's'},  {"C", 'd'},
                                                    {"D", 'a'}, {"5~", 'r'}, {"6~", 'f'}};
  std::string keys;
  while (!bytes.empty()) {
    std::size_t length = 1;
    if (bytes.starts_with("\033[") || bytes.starts_with("\033O")) {
      length = std::min(bytes.find_first_not_of("0123456789;[", 2), bytes.size() - 1) + 1;
      if (const auto key = special.find(bytes.substr(2, length - 2)); key != special.end())
        keys += key->second;
    } else if (bytes.front() == '\r') {  // Enter, on a Windows console.
      keys += '\n';
      length = bytes.starts_with("\r\n") ? 2 : 1;
    } else if (bytes.front() != '\033') {
      keys += text::lower(bytes.front());
    }
    bytes.remove_prefix(length);
  }
  return keys;
}

}  // namespace ajeeb::teach
