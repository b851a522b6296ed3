#pragma once

#include "bridge/host/guest.hpp"
#include "bridge/platform/web_server.hpp"
#include "bridge/web/rate_limit.hpp"

namespace ajeeb::web {

/// The pages that are open. Together they are one guest of the table, who is seated while there is
/// any.
class Pages {
 public:
  static constexpr std::size_t most = 100;

  /// Throws std::runtime_error.
  Pages(platform::EventLoop& loop, const host::StateFolder& folder);

  [[nodiscard]] bool full() const { return pages_.size() >= most; }
  void admit(const platform::WebServer::Accept& accept);

 private:
  using Number = std::uint64_t;

  struct Page {
    std::unique_ptr<platform::WebSocket> socket;
    RateLimit rate{60, 20};
  };

  void on_message(Number page, const std::string& text);
  void dismiss(Number page);
  void send(Number page, std::string text, const std::string& topic = "");
  void broadcast(std::string text, const std::string& topic = "");
  [[nodiscard]] std::string scene_message() const;
  [[nodiscard]] std::string arm_message() const;

  std::map<Number, Page> pages_;
  Number admitted_ = 0;
  host::Guest guest_;
};

}  // namespace ajeeb::web
