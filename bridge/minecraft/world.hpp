#pragma once

#include "bridge/host/client.hpp"
#include "bridge/minecraft/connection.hpp"
#include "bridge/minecraft/move_input.hpp"
#include "bridge/minecraft/origins.hpp"

namespace ajeeb::minecraft {

struct Destination {
  std::string host;
  std::uint16_t port = usual_port;
  std::optional<Point> origin;
};

/// Shows the current game in a Minecraft world, and plays the moves that are made there. It takes
/// part in the game only while its server answers.
class World {
 public:
  /// Throws std::runtime_error.
  World(platform::EventLoop& loop, const host::StateFolder& folder, Destination destination);

 private:
  void connect();
  /// Builds the board at its saved or requested position, if that destroys nothing.
  void find_place();
  void build_if_free(Point origin);
  void build_before_player();
  /// Reports that there is no room, in the log and in the chat, and tries again later.
  void wait_for_room(const std::string& problem);
  void build_at(Point origin, bool bring_player);
  void on_end(const std::string& cause);
  /// Logs a problem, unless it is the one that was logged last.
  void report(const std::string& problem);

  /// One round: takes the hits, draws what has changed, and posts the chat.
  void exchange();
  void draw();
  void queue_hits(const std::vector<std::string>& replies);
  void handle_hits();
  void on_hit(Point block);
  void on_scene(const session::Scene& before);
  void ask(const session::Request& request);
  void post_remark(const host::Remark& remark);
  void say(const std::string& text);

  platform::EventLoop& loop_;
  Destination destination_;
  std::string name_;  ///< "host:port"
  Origins origins_;
  platform::Timer next_step_;
  std::string problem_;

  std::optional<BoardBuilder> builder_;  ///< Set while the board is built and in use.
  MoveInput move_input_;
  std::deque<Point> hits_;
  /// Hits are dropped until the player can have seen the game as it is.
  bool board_is_stale_ = false;
  bool has_old_hits_ = false;  ///< The next hits were made before this connection.
  platform::Timer repair_;
  platform::Milliseconds time_to_repair_{};
  std::deque<std::string> chat_;
  std::shared_ptr<Connection> server_;
  host::Client client_;
};

}  // namespace ajeeb::minecraft
