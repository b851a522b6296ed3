#pragma once

#include "bridge/web/door.hpp"
#include "bridge/web/pages.hpp"

namespace ajeeb::web {

/// Serves the page of a running table: its files, and the WebSocket at /table.
class Site {
 public:
  /// Throws std::runtime_error.
  Site(platform::EventLoop& loop, const host::StateFolder& folder, Door door);

  [[nodiscard]] std::string url() const { return door_.url(); }

 private:
  [[nodiscard]] platform::HttpResponse answer(const platform::HttpRequest& request);

  Door door_;
  Pages pages_;
  RateLimit rate_{1500, 300};
  platform::WebServer server_;
};

}  // namespace ajeeb::web
