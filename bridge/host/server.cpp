#include "bridge/host/server.hpp"

#include <utility>

#include "bridge/host/host.hpp"
#include "bridge/platform/lines.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::host {

Server::Server(platform::EventLoop& loop, const StateFolder& folder, Host& host,
               const stop::Server& stops)
    : host_(host),
      stops_(stops),
      catching_up_(loop),
      keep_alive_(loop),
      listener_(loop, folder.socket(), [this](const auto& accept) { admit(accept); }) {}

void Server::admit(const platform::ControlListener::Accept& accept) {
  const ClientId client_id = ++last_client_id_;
  auto channel = accept({[this, client_id](const std::string& line) { answer(client_id, line); },
                         [this, client_id](const std::string&) { dismiss(client_id); }});
  channel->write(encode(host_.welcome()));
  connections_[client_id].channel = std::move(channel);
}

void Server::answer(ClientId client_id, const std::string& line) {
  Connection& connection = connections_.at(client_id);
  const DueReply due = connection.replies.emplace_back(std::make_shared<std::optional<Reply>>());
  try {
    const Request request = decode_request(line);
    if (const auto* const command = std::get_if<ArmCommand>(&request)) require_timely(*command);
    if (std::holds_alternative<Watch>(request)) connection.watches = true;
    if (std::holds_alternative<session::Request>(request)) connection.follows_scene = true;
    if (std::holds_alternative<Leave>(request))
      connection.follows_scene = connection.watches = false;
    host_.settle(request, host_.handle(client_id, request),
                 [this, client_id, due](const Reply& reply) {
                   *due = reply;
                   send_replies(client_id);
                 });
  } catch (const robot::Refusal& refusal) {
    *due = {.text = refusal.what(), .refusal = refusal.notice()};
  } catch (const InputError& error) {
    *due = {false, error.what()};
  }
  send_replies(client_id);
  if (!*due && !keep_alive_.running()) send_keep_alive();
}

void Server::require_timely(const ArmCommand& command) const {
  if (command.is<Stop>()) throw InputError("a stop must be sent to the stop socket");
  if (command.time < platform::timestamp() - std::chrono::microseconds(client_timeout).count())
    throw InputError("the command arrived too late, so nothing was done. Please give it again");
  if (command.is<Resume>() && command.time < stops_.last_stop())
    throw InputError("the arm was not resumed, because it was stopped again after that command");
}

void Server::send_replies(ClientId client_id) {
  if (!connections_.contains(client_id)) return;
  Connection& connection = connections_.at(client_id);
  for (; !connection.replies.empty() && *connection.replies.front();
       connection.replies.pop_front()) {
    update_scene(connection);
    Reply& reply = **connection.replies.front();
    connection.status = reply.status = host_.status();
    connection.channel->write(encode(reply));
  }
}

void Server::send_keep_alive() {
  keep_alive_.start(std::chrono::seconds(1), [this] {
    for (const auto& [client_id, connection] : connections_) {
      if (connection.replies.empty()) continue;
      connection.channel->write(encode(Saving()));
      send_keep_alive();
    }
  });
}

void Server::dismiss(ClientId client_id) {
  host_.handle(client_id, Leave{});
  connections_.erase(client_id);
}

void Server::broadcast(const Message& message) {
  const std::string line = encode(message);
  for (const auto& [client_id, connection] : connections_) {
    if (connection.channel->backlog() < platform::LineSplitter::longest_line)
      connection.channel->write(line);
  }
}

void Server::update_scene(Connection& connection) {
  if (!connection.follows_scene) return;
  const std::shared_ptr<const session::Scene> scene = host_.scene();
  const std::shared_ptr<const session::Scene> before = std::exchange(connection.scene, scene);
  if (before == scene) return;
  const std::size_t known = before ? count_common(before->view.entries, scene->view.entries) : 0;
  connection.channel->write(encode(scene->without_first_entries(known)));
}

void Server::update_watchers() {
  // A client with more unread bytes than this counts as being behind.
  constexpr std::size_t usual_backlog = 64 << 10;
  constexpr platform::Milliseconds catching_up_period{50};
  for (auto& [client_id, connection] : connections_) {
    if (connection.channel->backlog() > usual_backlog) {
      if (!catching_up_.running())
        catching_up_.start(catching_up_period, [this] { update_watchers(); });
      continue;
    }
    update_scene(connection);
    if (!connection.watches) continue;
    const Status status = host_.status();
    if (std::exchange(connection.status, status) != status)
      connection.channel->write(encode(status));
  }
}

}  // namespace ajeeb::host
