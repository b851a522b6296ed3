#pragma once

#include "bridge/host/client.hpp"
#include "bridge/platform/threads.hpp"
#include "bridge/web/library.hpp"
#include "bridge/web/sockets.hpp"

namespace ajeeb::web {

/// The pages that are open, on the main loop. Together they are one client of the table, who is
/// seated while there is any.
class Pages {
 public:
  /// Runs an action on the sockets' thread.
  using WithSockets = std::function<void(std::function<void(Sockets&)>)>;

  /// Throws std::runtime_error.
  Pages(platform::EventLoop& loop, const host::StateFolder& folder, WithSockets with_sockets);

  /// May be called on any thread.
  [[nodiscard]] Sockets::Listener listener();

 private:
  using Number = Sockets::Number;
  struct Page {
    std::optional<platform::BackgroundJob> reading;  ///< An upload.
  };

  void admit(Number page);
  void on_message(Number page, PageMessage message);
  void read_upload(Number page, PageMessage message);
  void dismiss(Number page);
  /// Each connects again by itself, and is then sent everything afresh.
  void close_all();
  void send(Number page, std::string text, const std::string& topic = "");
  void broadcast(std::string text, const std::string& topic = "");
  [[nodiscard]] std::string scene_message() const;
  [[nodiscard]] std::string arm_message() const;

  platform::EventLoop& loop_;
  WithSockets with_sockets_;
  std::map<Number, Page> pages_;
  host::Client client_;
  Library library_;
  platform::Inbox inbox_;
};

}  // namespace ajeeb::web
