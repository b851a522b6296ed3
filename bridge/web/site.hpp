#pragma once

#include "bridge/web/access_policy.hpp"
#include "bridge/web/pages.hpp"

namespace ajeeb::web {

/// Serves the web page: its files, and the WebSockets at /table (the game) and /stop. The server
/// has a thread of its own, so it answers even while the main thread is busy.
class Site {
 public:
  /// Throws std::runtime_error.
  Site(platform::EventLoop& loop, const host::StateFolder& folder, AccessPolicy policy);

  [[nodiscard]] std::string url() const { return policy_.url(); }

 private:
  [[nodiscard]] net::HttpResponse answer(const net::HttpRequest& request);

  platform::EventLoop loop_{platform::EventLoop::Role::helper};
  AccessPolicy policy_;
  Pages pages_;
  Sockets sockets_;
  RateLimit rate_{1500, 300};
  net::WebServer server_;
  std::optional<platform::LoopThread> thread_;
};

}  // namespace ajeeb::web
