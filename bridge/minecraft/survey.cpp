#include "bridge/minecraft/survey.hpp"

#include <fmt/core.h>

#include "bridge/minecraft/stage.hpp"

namespace ajeeb::minecraft {
namespace {

/// Some servers' heights are wild, so one that is further above the player is not believed.
constexpr int highest_hill = 16;

/// On a grid of 5 by 5 over the site.
std::vector<std::string> height_requests(Point player) {
  const Fill site = Stage(Stage::origin_before(player, 0)).site();
  const Point size = site.to - site.from;
  std::vector<std::string> requests;
  for (int across = 0; across <= 4; ++across) {
    for (int along = 0; along <= 4; ++along)
      requests.push_back(fmt::format("world.getHeight({},{})", site.from.x + size.x * across / 4,
                                     site.from.z + size.z * along / 4));
  }
  return requests;
}

int ground_level(Point player, const std::vector<std::string>& heights) {
  int ground = player.y;
  for (const std::string& reply : heights) {
    for (const int height : parse_numbers(reply, 1)) {
      if (height < player.y + highest_hill) ground = std::max(ground, height + 1);
    }
  }
  return ground;
}

}  // namespace

void survey(Conversation& server, const std::function<void(std::optional<Point>)>& on_done) {
  server.ask({"player.getTile()"}, [&server, on_done](const std::vector<std::string>& tiles) {
    const std::optional<Point> player = tiles.empty() ? std::nullopt : parse_point(tiles.back());
    if (!player) return on_done(std::nullopt);
    server.ask(height_requests(*player),
               [player = *player, on_done](const std::vector<std::string>& heights) {
                 on_done(Stage::origin_before(player, ground_level(player, heights)));
               });
  });
}

}  // namespace ajeeb::minecraft
