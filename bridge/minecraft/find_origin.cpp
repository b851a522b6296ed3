#include "bridge/minecraft/find_origin.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bridge/minecraft/board_builder.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::minecraft {
namespace {

using Replies = std::vector<std::string>;
using OnVerdict = std::function<void(bool)>;

std::string block_request(Point block) { return "world.getBlock(" + to_text(block) + ')'; }

bool is_block(const std::string& reply, Block block) {
  return parse_numbers(reply, 1) == std::vector{block.id};
}

/// Minetest says that a part of the world is air until it has been loaded from the disk. A fill
/// with its node "ignore" loads it and changes nothing. The other servers have no such request.
void load_site(Connection& server, Point origin, int extra_height) {
  const Fill site = BoardBuilder(origin).site();
  server.ask({fmt::format("world.setNodes({},{},ignore)", to_text(site.from),
                          to_text(site.to + Point{0, extra_height, 0}))});
}

/// Asks for each block of a layer, a row at a time. A block that is not reported counts as solid.
void check_rows(Connection& server, Point from, Point to, const OnVerdict& on_done) {
  if (from.z > to.z) return on_done(true);
  std::vector<std::string> requests;
  for (Point block = from; block.x <= to.x; ++block.x) requests.push_back(block_request(block));
  server.ask(requests, [&server, from, to, on_done, asked = requests.size()](const Replies& row) {
    const auto is_air = [](const std::string& reply) { return is_block(reply, blocks::air); };
    const bool is_free = row.size() == asked && std::ranges::all_of(row, is_air);
    is_free ? check_rows(server, from + Point{0, 0, 1}, to, on_done) : on_done(false);
  });
}

/// Finds out whether a level rectangle is all air. Minecraft Pi has no world.getBlocks.
void check_layer(Connection& server, Point from, Point to, const OnVerdict& on_done) {
  const int area = (to.x - from.x + 1) * (to.z - from.z + 1);
  server.ask({fmt::format("world.getBlocks({},{})", to_text(from), to_text(to))},
             [&server, from, to, on_done, area](const Replies& replies) {
               const std::vector<int> ids = parse_numbers(replies.empty() ? "" : replies.back(),
                                                          static_cast<std::size_t>(area));
               if (ids.empty()) return check_rows(server, from, to, on_done);
               on_done(std::ranges::count(ids, blocks::air.id) == area);
             });
}

/// The lowest `free_layers` of the site at `origin` are known to be air.
void climb(Connection& server, Point origin, int free_layers, int highest, const OnPoint& on_done) {
  if (origin.y > highest) return on_done(std::nullopt);
  const Fill site = BoardBuilder(origin).site();
  const int y = site.from.y + free_layers;
  if (y > site.to.y) return on_done(origin);
  check_layer(server, {site.from.x, y, site.from.z}, {site.to.x, y, site.to.z},
              [&server, origin, free_layers, highest, on_done](bool is_free) {
                if (is_free) return climb(server, origin, free_layers + 1, highest, on_done);
                climb(server, origin + Point{0, free_layers + 1, 0}, 0, highest, on_done);
              });
}

}  // namespace

void find_player(Connection& server, const OnPoint& on_done) {
  // RaspberryJuice logs a stack trace whenever it is asked about a player who is not there.
  server.ask({"world.getPlayerIds()"}, [&server, on_done](const Replies& ids) {
    if (ids.empty() || text::trim(ids.back()).empty()) return on_done(std::nullopt);
    server.ask({"player.getTile()"}, [on_done](const Replies& tiles) {
      on_done(tiles.empty() ? std::nullopt : parse_point(tiles.back()));
    });
  });
}

void find_free_air(Connection& server, Point lowest, const OnPoint& on_done) {
  load_site(server, lowest, highest_lift);
  climb(server, lowest, 0, lowest.y + highest_lift, on_done);
}

// A board is known by its long diagonal: most of those squares are wool that lies on gold.
void look_for_board(Connection& server, Point origin, const std::function<void(bool)>& on_done) {
  constexpr std::size_t squares = 8;
  std::vector<std::string> requests;
  for (int file = 0; std::cmp_less(file, squares); ++file) {
    const Point floor = BoardBuilder(origin).centre_of(chess::make_square(file, file));
    requests.push_back(block_request(floor));
    requests.push_back(block_request(floor - Point{0, 1, 0}));
  }
  load_site(server, origin, 0);
  server.ask(requests, [on_done](const Replies& found) {
    std::size_t whole = 0;
    for (std::size_t at = 0; found.size() == 2 * squares && at < found.size(); at += 2) {
      if (is_block(found[at], blocks::black_wool) && is_block(found[at + 1], blocks::gold)) ++whole;
    }
    on_done(2 * whole > squares);
  });
}

}  // namespace ajeeb::minecraft
