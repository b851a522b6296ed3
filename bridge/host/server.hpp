#pragma once

#include <map>

#include "bridge/host/host.hpp"
#include "bridge/platform/control_socket.hpp"

namespace ajeeb::host {

/// A Host, open to guests on the state folder's socket.
class Server {
 public:
  /// `lock` is the folder's. Throws std::runtime_error.
  Server(platform::EventLoop& loop, const StateFolder& folder, std::shared_ptr<void> lock,
         Settings settings);

  [[nodiscard]] Host& host() { return host_; }

 private:
  using Visitor = table::Table::Visitor;

  struct Connection {
    std::unique_ptr<platform::Channel> channel;
    std::optional<Status> watched;  ///< The last that was sent, if the guest watches.
  };

  void admit(const platform::ControlListener::Accept& accept);
  void answer(Visitor visitor, const std::string& line);
  void dismiss(Visitor visitor);
  void broadcast(const Message& message);
  void update_watchers();

  // In this order, the state is saved before anyone can find the host gone.
  std::shared_ptr<void> lock_;
  std::map<Visitor, Connection> connections_;
  std::optional<platform::ControlListener> listener_;
  Host host_;
  Visitor visitors_ = 0;
};

}  // namespace ajeeb::host
