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

/// A Minecraft world as a seat and a mirror of the table. It is seated while its server answers.
class World {
 public:
  /// Throws std::runtime_error.
  World(platform::EventLoop& loop, const host::StateFolder& folder, Destination destination);

 private:
  void connect();
  /// Builds where the board stands or was asked for, if that destroys nothing.
  void find_place();
  void build_if_free(Point origin);
  void build_before_player();
  /// Tells the players too, and tries again later.
  void wait_for_room(const std::string& trouble);
  void build_at(Point origin, bool bring_player);
  void on_end(const std::string& cause);
  /// Only once in a row.
  void report(const std::string& trouble);

  /// One round: takes the hits, draws what has changed, and posts the chat.
  void exchange();
  void draw();
  void note_hits(const std::vector<std::string>& replies);
  void take_hits();
  void on_hit(Point block);
  void on_scene(const session::Scene& before);
  void ask(const session::Request& request);
  void pass_on(const host::Remark& remark);
  void say(const std::string& text);

  platform::EventLoop& loop_;
  Destination destination_;
  std::string name_;  ///< "host:port"
  Origins origins_;
  platform::Timer next_step_;
  std::string trouble_;

  std::optional<BoardBuilder> builder_;  ///< While it is seated.
  MoveInput move_input_;
  std::deque<Point> hits_;
  /// Hits are dropped until the player can have seen the game as it is.
  bool unseen_ = false;
  bool old_hits_wait_ = false;  ///< They were made before this connection.
  platform::Timer repair_;
  platform::Milliseconds time_to_repair_{};
  std::deque<std::string> chat_;
  std::shared_ptr<Connection> server_;
  host::Client client_;
};

}  // namespace ajeeb::minecraft
