#pragma once

#include <map>

#include "bridge/net/web_server.hpp"
#include "bridge/platform/inbox.hpp"
#include "bridge/stop/client.hpp"
#include "bridge/web/page_message.hpp"
#include "bridge/web/rate_limit.hpp"

namespace ajeeb::web {

/// The pages' WebSockets, on the web server's own thread. A stop is carried out here, so that it
/// waits for nothing that the table is doing. Every other message is passed on.
///
/// A page has two. The game's carries uploads and long games. The other carries only the stop and a
/// heartbeat, so neither ever queues behind those.
class Sockets {
 public:
  using Number = std::uint64_t;
  enum class Kind : bool { current_game, stop };
  static constexpr std::size_t most_pages = 100;

  /// For sockets of the table. Each is called on this thread.
  struct Listener {
    std::function<void(Number)> on_open;
    std::function<void(Number, PageMessage)> on_message;
    std::function<void(Number)> on_close;
  };

  Sockets(platform::EventLoop& loop, stop::Route route, Listener listener);

  [[nodiscard]] bool full(Kind kind) const;
  void admit(Kind kind, const net::WebServer::Accept& accept);

  /// A message with a `topic` takes the place of an unsent one with the same.
  void send(Number number, std::string text, const std::string& topic = "");
  void broadcast(Kind kind, std::string text, const std::string& topic = "");
  void close(Number number);

 private:
  struct Socket {
    Kind kind = Kind::current_game;
    std::unique_ptr<net::WebSocket> socket;
    RateLimit rate{60, 20};
    bool stopping = false;
  };

  void on_message(Number number, const std::string& text);
  void stop(Number number, std::int64_t id);
  void beat();

  Listener listener_;
  stop::Client stop_;
  platform::Timer heartbeat_;
  std::map<Number, Socket> sockets_;
  Number admitted_ = 0;
};

}  // namespace ajeeb::web
