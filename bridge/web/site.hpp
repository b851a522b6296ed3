#pragma once

#include "bridge/web/door.hpp"
#include "bridge/web/pages.hpp"

namespace ajeeb::web {

/// Serves the page of a running table: its files, and the WebSockets at /table and /stop.
/// The server has a thread of its own, so it answers however busy the table is.
class Site {
 public:
  /// Throws std::runtime_error.
  Site(platform::EventLoop& loop, const host::StateFolder& folder, Door door);

  [[nodiscard]] std::string url() const { return door_.url(); }

 private:
  [[nodiscard]] platform::HttpResponse answer(const platform::HttpRequest& request);

  platform::EventLoop loop_{platform::EventLoop::Role::helper};
  Door door_;
  Pages pages_;
  Sockets sockets_;
  RateLimit rate_{1500, 300};
  platform::WebServer server_;
  std::optional<platform::LoopThread> thread_;
};

}  // namespace ajeeb::web
