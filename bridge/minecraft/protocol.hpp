// The lines of Minecraft Pi's protocol, which RaspberryJuice and Minetest's pycraft speak too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ajeeb::minecraft {

inline constexpr std::uint16_t usual_port = 4711;

/// Y is up.
struct Point {
  int x = 0;
  int y = 0;
  int z = 0;

  Point operator+(const Point& other) const { return {x + other.x, y + other.y, z + other.z}; }
  Point operator-(const Point& other) const { return {x - other.x, y - other.y, z - other.z}; }
  bool operator==(const Point&) const = default;
};

struct Block {
  int id = 0;
  int data = 0;
};

/// Blocks that exist in all of Minecraft Pi, RaspberryJuice and Minetest.
namespace blocks {
inline constexpr Block air{0};
inline constexpr Block sandstone{24};
inline constexpr Block white_wool{35, 0};
inline constexpr Block magenta_wool{35, 2};
inline constexpr Block lime_wool{35, 5};
inline constexpr Block blue_wool{35, 11};
inline constexpr Block red_wool{35, 14};
inline constexpr Block black_wool{35, 15};
inline constexpr Block gold{41};
inline constexpr Block diamond{57};
inline constexpr Block glowstone{89};
}  // namespace blocks

/// Every block from one corner to the other.
struct Fill {
  Point from;
  Point to;
  Block block;
};

/// Formats a point as "1,2,3".
[[nodiscard]] std::string to_text(const Point& point);
[[nodiscard]] std::string request_for(const Fill& fill);
/// Requests that post `text`, in plain ASCII and in lines that fit a screen.
[[nodiscard]] std::vector<std::string> chat_requests(std::string_view text);

/// Parses exactly `count` comma-separated integers in a world's range. Returns none on any error.
[[nodiscard]] std::vector<int> parse_numbers(std::string_view text, std::size_t count);
[[nodiscard]] std::optional<Point> parse_point(std::string_view text);
/// The blocks in a reply to events.block.hits(). Malformed records are skipped.
[[nodiscard]] std::vector<Point> parse_hits(std::string_view text);

}  // namespace ajeeb::minecraft
