#pragma once

#include <deque>
#include <map>

#include "bridge/host/messages.hpp"
#include "bridge/host/state_folder.hpp"
#include "bridge/stop/server.hpp"

namespace ajeeb::host {

class Host;

/// Accepts clients on the control socket, and passes their requests to the host. Its process must
/// hold the state folder's lock.
class Server {
 public:
  /// Throws std::runtime_error.
  Server(platform::EventLoop& loop, const StateFolder& folder, Host& host,
         const stop::Server& stops);

  /// Sends a message to every client, except those that stopped reading long ago.
  void broadcast(const Message& message);
  /// Sends the status and the scene to those who follow them, if they have changed. A client that
  /// is behind gets only the latest, once it has caught up.
  void update_watchers();

 private:
  using ClientId = games::ClientId;
  /// Empty until the reply is ready.
  using DueReply = std::shared_ptr<std::optional<Reply>>;
  struct Connection {
    std::unique_ptr<platform::Channel> channel;
    bool watches = false;
    std::optional<Status> status;  ///< The last that was sent.
    bool follows_scene = false;
    std::shared_ptr<const session::Scene> scene;  ///< The last that was sent.
    std::deque<DueReply> replies;
  };

  void admit(const platform::ControlListener::Accept& accept);
  void answer(ClientId client_id, const std::string& line);
  /// Throws InputError for a stale arm command.
  void require_timely(const ArmCommand& command) const;
  void send_replies(ClientId client_id);
  /// Sends `Saving` every second to each client whose reply is waiting for the disk.
  void send_keep_alive();
  void dismiss(ClientId client_id);
  void update_scene(Connection& connection);

  Host& host_;
  const stop::Server& stops_;
  std::map<ClientId, Connection> connections_;
  platform::Timer catching_up_;
  platform::Timer keep_alive_;
  platform::ControlListener listener_;
  ClientId last_client_id_ = 0;
};

}  // namespace ajeeb::host
