#pragma once

#include <set>

#include "bridge/host/client.hpp"
#include "bridge/web/library.hpp"
#include "bridge/web/scene_updates.hpp"
#include "bridge/web/sockets.hpp"

namespace ajeeb::web {

/// The open pages, on the main loop. Together they are one client of the host, which takes part in
/// the game for as long as any page is open.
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

  void admit(Number page);
  void on_message(Number page, const PageMessage& message);
  void dismiss(Number page);
  /// Each page reconnects by itself, and is then sent the whole state again.
  void close_all();
  void send(Number page, std::string text, const std::string& topic = "");
  void broadcast(std::string text, const std::string& topic = "");
  [[nodiscard]] std::string arm_message() const;

  WithSockets with_sockets_;
  std::set<Number> pages_;
  SceneUpdates scene_updates_;
  host::Client client_;
  Library library_;
  platform::Inbox inbox_;
};

}  // namespace ajeeb::web
