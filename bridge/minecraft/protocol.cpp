#include "bridge/minecraft/protocol.hpp"

#include <fmt/core.h>

#include "engine/text/words.hpp"

namespace ajeeb::minecraft {

std::string to_text(const Point& point) {
  return fmt::format("{},{},{}", point.x, point.y, point.z);
}

std::string request_for(const Fill& fill) {
  return fmt::format("world.setBlocks({},{},{},{})", to_text(fill.from), to_text(fill.to),
                     fill.block.id, fill.block.data);
}

std::vector<std::string> chat_requests(std::string_view text) {
  constexpr std::size_t width = 96;
  constexpr std::size_t longest = 6 * width;
  std::string plain;
  for (const char c : text::one_line(text.substr(0, longest))) {
    // Servers differ on which bracket ends a request.
    if (c == '(' || c == ')') {
      plain += c == '(' ? '[' : ']';
    } else if (!text::continues_character(c)) {
      plain += c >= ' ' && c <= '~' ? c : '?';
    }
  }
  std::vector<std::string> words;
  for (text::Words rest(plain); !rest.done();) words.emplace_back(rest.next());
  const std::string lines = text::wrapped(words, width);
  std::vector<std::string> requests;
  for (const std::string_view line : text::split(lines, '\n')) {
    if (!line.empty()) requests.push_back(fmt::format("chat.post({})", line));
  }
  return requests;
}

std::vector<int> parse_numbers(std::string_view text, std::size_t count) {
  constexpr std::int64_t farthest = 30'000'000;
  std::vector<int> numbers;
  for (const std::string_view field : text::split(text, ',')) {
    const auto number = text::to_integer(text::trim(field));
    if (!number || *number < -farthest || *number > farthest) return {};
    numbers.push_back(static_cast<int>(*number));
  }
  return numbers.size() == count ? numbers : std::vector<int>();
}

std::optional<Point> parse_point(std::string_view text) {
  const std::vector<int> numbers = parse_numbers(text, 3);
  if (numbers.empty()) return std::nullopt;
  return Point{numbers[0], numbers[1], numbers[2]};
}

std::vector<Point> parse_hits(std::string_view text) {
  std::vector<Point> hits;
  for (const std::string_view record : text::split(text, '|')) {
    // The face and the entity follow. An entity's number may be of any size.
    const std::vector<std::string_view> fields = text::split(record, ',');
    if (fields.size() != 5) continue;
    if (const auto point = parse_point(
            record.substr(0, fields[0].size() + fields[1].size() + fields[2].size() + 2)))
      hits.push_back(*point);
  }
  return hits;
}

}  // namespace ajeeb::minecraft
