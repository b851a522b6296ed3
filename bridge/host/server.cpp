#include "bridge/host/server.hpp"

#include "engine/text/errors.hpp"

namespace ajeeb::host {

Server::Server(platform::EventLoop& loop, const StateFolder& folder, std::shared_ptr<void> lock,
               Settings settings)
    : lock_(std::move(lock)),
      host_(loop, folder, std::move(settings),
            {[this](const Notice& notice) { broadcast(notice); }, [this] { update_watchers(); },
             [this] { broadcast(host_.welcome()); }}) {
  listener_.emplace(loop, folder.socket(), [this](const auto& accept) { admit(accept); });
}

void Server::admit(const platform::ControlListener::Accept& accept) {
  const Visitor visitor = ++visitors_;
  auto channel = accept({[this, visitor](const std::string& line) { answer(visitor, line); },
                         [this, visitor](const std::string&) { dismiss(visitor); }});
  channel->write(encode(host_.welcome()));
  connections_[visitor].channel = std::move(channel);
}

void Server::answer(Visitor visitor, const std::string& line) {
  Connection& connection = connections_.at(visitor);
  Reply reply;
  try {
    const Request request = decode_request(line);
    reply = host_.handle(visitor, request);
    if (request.verb == Verb::watch || connection.watched) connection.watched = reply.status;
  } catch (const InputError& error) {
    reply.text = error.what();
  }
  connection.channel->write(encode(reply));
}

void Server::dismiss(Visitor visitor) {
  host_.handle(visitor, {Verb::leave});
  connections_.erase(visitor);
}

void Server::broadcast(const Message& message) {
  for (const auto& [visitor, connection] : connections_) connection.channel->write(encode(message));
}

void Server::update_watchers() {
  for (auto& [visitor, connection] : connections_) {
    if (!connection.watched) continue;
    const Status status = host_.status();
    if (std::exchange(connection.watched, status) != status)
      connection.channel->write(encode(status));
  }
}

}  // namespace ajeeb::host
