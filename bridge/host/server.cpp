#include "bridge/host/server.hpp"

#include "engine/text/errors.hpp"

namespace ajeeb::host {

Server::Server(platform::EventLoop& loop, const StateFolder& folder, Service& service)
    : service_(service),
      listener_(loop, folder.socket(), [this](const auto& accept) { admit(accept); }) {}

void Server::admit(const platform::ControlListener::Accept& accept) {
  const Visitor visitor = ++visitors_;
  auto channel = accept({[this, visitor](const std::string& line) { answer(visitor, line); },
                         [this, visitor](const std::string&) { dismiss(visitor); }});
  channel->write(encode(service_.welcome()));
  connections_[visitor].channel = std::move(channel);
}

void Server::answer(Visitor visitor, const std::string& line) {
  Connection& connection = connections_.at(visitor);
  Reply reply;
  bool watches = connection.watched.has_value();
  try {
    const Request request = decode_request(line);
    watches = watches || request.verb == Verb::watch;
    if (request.verb == Verb::order) connection.follows_scene = true;
    if (request.verb == Verb::leave) connection.follows_scene = watches = false;
    reply = {true, service_.handle(visitor, request)};
  } catch (const InputError& error) {
    reply.text = error.what();
  }
  update_scene(connection);
  reply.status = service_.status();
  connection.watched = watches ? std::optional(reply.status) : std::nullopt;
  connection.channel->write(encode(reply));
}

void Server::dismiss(Visitor visitor) {
  service_.handle(visitor, {Verb::leave});
  connections_.erase(visitor);
}

void Server::broadcast(const Message& message) {
  for (const auto& [visitor, connection] : connections_) connection.channel->write(encode(message));
}

void Server::update_scene(Connection& connection) {
  if (!connection.follows_scene) return;
  const std::shared_ptr<const match::Scene> scene = service_.scene();
  if (std::exchange(connection.scene, scene) != scene && scene)
    connection.channel->write(encode(*scene));
}

void Server::update_watchers() {
  for (auto& [visitor, connection] : connections_) {
    update_scene(connection);
    if (!connection.watched) continue;
    const Status status = service_.status();
    if (std::exchange(connection.watched, status) != status)
      connection.channel->write(encode(status));
  }
}

}  // namespace ajeeb::host
