#include "bridge/minecraft/find_origin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bridge/minecraft/board_builder.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::minecraft {
namespace {

/// Some servers' heights are wild, so one that is further above the player is not believed.
constexpr int highest_hill = 16;

/// Air, and what stands in it and bears nothing: saplings, grass, flowers, mushrooms, snow, reeds.
constexpr std::array open_blocks = {0, 6, 31, 32, 37, 38, 39, 40, 78, 83, 175};

using Replies = std::vector<std::string>;
using OnOrigin = std::function<void(std::optional<Point>)>;

/// A grid of 5 by 5 over the site, with no heights yet.
std::vector<Point> columns_before(Point player) {
  const Fill site = BoardBuilder(BoardBuilder::origin_before(player, 0)).site();
  const Point size = site.to - site.from;
  std::vector<Point> columns;
  for (int across = 0; across <= 4; ++across) {
    for (int along = 0; along <= 4; ++along)
      columns.push_back({site.from.x + size.x * across / 4, 0, site.from.z + size.z * along / 4});
  }
  return columns;
}

/// The columns that may lift the board above the player's feet, each at its reported height.
std::vector<Point> tops_of(Point player, const Replies& heights) {
  const std::vector<Point> columns = columns_before(player);
  std::vector<Point> tops;
  for (std::size_t i = 0; i < std::min(columns.size(), heights.size()); ++i) {
    for (const int height : parse_numbers(heights[i], 1)) {
      if (height >= player.y && height < player.y + highest_hill)
        tops.push_back({columns[i].x, height, columns[i].z});
    }
  }
  return tops;
}

bool is_open(const std::string& block) {
  const std::vector<int> id = parse_numbers(block, 1);
  return !id.empty() && std::count(open_blocks.begin(), open_blocks.end(), id.front()) > 0;
}

/// Minecraft Pi's height is the open block above the ground, and pycraft's is the ground itself.
int ground_level(Point player, const std::vector<Point>& tops, const Replies& blocks) {
  int ground = player.y;
  for (std::size_t i = 0; i < tops.size(); ++i) {
    const bool open = blocks.size() == tops.size() && is_open(blocks[i]);
    ground = std::max(ground, tops[i].y + (open ? 0 : 1));
  }
  return ground;
}

void look_at_tops(Connection& server, Point player, const std::vector<Point>& tops,
                  const OnOrigin& on_done) {
  std::vector<std::string> requests;
  requests.reserve(tops.size());
  for (const Point& top : tops) requests.push_back("world.getBlock(" + to_text(top) + ')');
  server.ask(requests, [player, tops, on_done](const Replies& blocks) {
    on_done(BoardBuilder::origin_before(player, ground_level(player, tops, blocks)));
  });
}

void measure_heights(Connection& server, Point player, const OnOrigin& on_done) {
  std::vector<std::string> requests;
  for (const Point& column : columns_before(player))
    requests.push_back(fmt::format("world.getHeight({},{})", column.x, column.z));
  server.ask(requests, [&server, player, on_done](const Replies& heights) {
    look_at_tops(server, player, tops_of(player, heights), on_done);
  });
}

void locate_player(Connection& server, const OnOrigin& on_done) {
  server.ask({"player.getTile()"}, [&server, on_done](const Replies& tiles) {
    const std::optional<Point> player = tiles.empty() ? std::nullopt : parse_point(tiles.back());
    player ? measure_heights(server, *player, on_done) : on_done(std::nullopt);
  });
}

}  // namespace

void find_origin(Connection& server, const OnOrigin& on_done) {
  // RaspberryJuice logs a stack trace whenever it is asked about a player who is not there.
  server.ask({"world.getPlayerIds()"}, [&server, on_done](const Replies& ids) {
    const bool nobody = ids.empty() || text::trim(ids.back()).empty();
    nobody ? on_done(std::nullopt) : locate_player(server, on_done);
  });
}

}  // namespace ajeeb::minecraft
