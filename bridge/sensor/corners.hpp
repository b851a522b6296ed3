#pragma once

#include <array>
#include <boost/describe/class.hpp>
#include <string>
#include <string_view>

namespace ajeeb::sensor {

/// A point in a picture, in pixels from its top left corner.
struct Point {
  float x = 0;
  float y = 0;

  bool operator==(const Point&) const = default;
};
BOOST_DESCRIBE_STRUCT(Point, (), (x, y))

/// The board's outer corners at a1, h1, h8 and a8.
using Corners = std::array<Point, 4>;

/// Reads "X,Y X,Y X,Y X,Y". Throws InputError if that fails, or if the points do not go round a
/// board in order.
[[nodiscard]] Corners parse_corners(std::string_view text);
[[nodiscard]] std::string to_text(const Corners& corners);

}  // namespace ajeeb::sensor
