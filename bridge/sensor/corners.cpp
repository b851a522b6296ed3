#include "bridge/sensor/corners.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::sensor {
namespace {

constexpr float furthest_pixel = 100'000;
/// In pixels: six for each square.
constexpr float shortest_side = 48;

/// Accepts any mixture of commas, brackets, semicolons and spaces between the numbers.
std::vector<float> numbers_in(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char c) { return std::string_view(",;()[]").find(c) != std::string_view::npos; },
      ' ');
  std::vector<float> numbers;
  for (text::Words words(spaced); !words.done();) {
    const std::string_view word = words.next();
    float number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size() ||
        !(std::abs(number) <= furthest_pixel))
      throw InputError(text::quote(word) + " is not a number of pixels");
    numbers.push_back(number);
  }
  return numbers;
}

}  // namespace

Corners parse_corners(std::string_view text) {
  const std::vector<float> numbers = numbers_in(text);
  if (numbers.size() != 8) {
    throw InputError(fmt::format(
        "the corners are four points, as in \"20,460 460,460 460,20 20,20\", but {} has {} numbers",
        text::quote(text), numbers.size()));
  }
  Corners corners;
  for (std::size_t index = 0; index < 4; ++index)
    corners[index] = {numbers[2 * index], numbers[2 * index + 1]};

  int left_turns = 0;
  for (std::size_t index = 0; index < 4; ++index) {
    const Point a = corners[index];
    const Point b = corners[(index + 1) % 4];
    const Point c = corners[(index + 2) % 4];
    if (std::hypot(b.x - a.x, b.y - a.y) < shortest_side)
      throw InputError(
          fmt::format("two of the corners are less than {} pixels apart", shortest_side));
    const float turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
    left_turns += static_cast<int>(turn > 0) - static_cast<int>(turn < 0);
  }
  if (std::abs(left_turns) != 4)
    throw InputError("the corners must go round the board, in the order a1, h1, h8, a8");
  return corners;
}

std::string to_text(const Corners& corners) {
  std::vector<std::string> points;
  for (const Point point : corners)
    points.push_back(fmt::format("{:.1f},{:.1f}", point.x, point.y));
  return text::join(points, " ");
}

}  // namespace ajeeb::sensor
