#pragma once

#include <map>

#include "bridge/host/service.hpp"
#include "bridge/host/state_folder.hpp"
#include "bridge/platform/control_socket.hpp"

namespace ajeeb::host {

/// Opens a Service to guests on the state folder's socket. Its process must hold the folder's lock.
class Server {
 public:
  /// Throws std::runtime_error.
  Server(platform::EventLoop& loop, const StateFolder& folder, Service& service);

  void broadcast(const Message& message);
  /// Sends the status and the scene to those who follow them, if they have changed.
  void update_watchers();

 private:
  using Visitor = table::Table::Visitor;

  struct Connection {
    std::unique_ptr<platform::Channel> channel;
    std::optional<Status> watched;  ///< The last that was sent, if the guest watches.
    bool follows_scene = false;
    std::shared_ptr<const match::Scene> scene;  ///< The last that was sent.
  };

  void admit(const platform::ControlListener::Accept& accept);
  void answer(Visitor visitor, const std::string& line);
  void dismiss(Visitor visitor);
  void update_scene(Connection& connection);

  Service& service_;
  std::map<Visitor, Connection> connections_;
  platform::ControlListener listener_;
  Visitor visitors_ = 0;
};

}  // namespace ajeeb::host
