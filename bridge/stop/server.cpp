#include "bridge/stop/server.hpp"

#include <future>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::stop {

/// The port, as the host's thread sees it.
class Server::HostChannel final : public platform::Channel {
 public:
  HostChannel(Server& server, platform::EventLoop& host_loop, platform::Receiver receiver)
      : server_(server), receiver_(std::move(receiver)), inbox_(host_loop) {
    // The receiver may destroy this channel, so a copy of it is called.
    const platform::Receiver passing_on{
        [this, post = inbox_.poster()](const std::string& line) {
          post([this, line] { platform::Receiver(receiver_).on_line(line); });
        },
        [this, post = inbox_.poster()](const std::string& cause) {
          post([this, cause] { platform::Receiver(receiver_).on_end(cause); });
        }};
    const auto opening = std::make_shared<std::packaged_task<std::string()>>([&server, passing_on] {
      server.port_->attach(passing_on);
      return server.port_->device();
    });
    std::future<std::string> device = opening->get_future();
    server.loop_.post([opening] { (*opening)(); });
    server.listener_.on_opened(device.get());
  }

  ~HostChannel() override {
    server_.loop_.post([&server = server_] { server.port_->detach(); });
  }

  // A line that was written in ignorance of a stop might release it, so it is dropped.
  void write(std::string_view bytes) override {
    server_.loop_.post(
        [&server = server_, known = server_.last_stop_taken_up_, copy = std::string(bytes)] {
          if (known == server.last_stop_) server.port_->write(copy);
        });
  }

 private:
  Server& server_;
  platform::Receiver receiver_;
  platform::Inbox inbox_;
};

Server::Server(platform::EventLoop& host_loop, const std::filesystem::path& socket,
               const std::string& device, Listener listener)
    : host_loop_(host_loop),
      listener_(std::move(listener)),
      host_inbox_(host_loop),
      device_(device),
      socket_(loop_, socket, [this](const auto& accept) { admit(accept); }) {
  set_port(device);
  thread_.emplace(loop_);
}

void Server::set_port(const std::string& device) {
  port_.reset();
  if (!device.empty()) port_.emplace(loop_, device, platform::Sharing::exclusive);
}

platform::Opener Server::use_port(const std::string& device) {
  if (std::exchange(device_, device) != device) loop_.post([this, device] { set_port(device); });
  return [this](platform::Receiver receiver) {
    return std::make_unique<HostChannel>(*this, host_loop_, std::move(receiver));
  };
}

void Server::admit(const platform::ControlListener::Accept& accept) {
  const Number client = ++admitted_;
  clients_[client] = accept({[this, client](const std::string& line) {
                               if (line == request_line) stop(client);
                             },
                             [this, client](const std::string&) { clients_.erase(client); }});
}

void Server::stop(Number client) {
  const platform::Timestamp now = platform::timestamp();
  last_stop_ = now;
  // A simulated arm runs on the host's loop, so only that can say how its stop ended.
  host_inbox_.post([this, now, waiting = port_ ? std::nullopt : std::optional(client)] {
    take_up_stop(now, waiting);
  });
  if (!port_) return send(client, std::string(sent_prefix) + '\n');

  port_->stop([this, client](const Outcome& outcome) {
    if (outcome.stopped()) host_inbox_.post(listener_.on_confirmed);
    send(client, encode(outcome));
  });
  if (port_->is_open())
    send(client, std::string(sent_prefix) + text::one_line(port_->device()) + '\n');
}

void Server::send(Number client, const std::string& line) {
  if (clients_.contains(client)) clients_.at(client)->write(line);
}

void Server::take_up_stop(platform::Timestamp time, std::optional<Number> client) {
  last_stop_taken_up_ = time;
  Outcome outcome{.kind = Outcome::Kind::stopped, .simulated = true};
  try {
    listener_.on_stop();
  } catch (const InputError& error) {
    outcome = {Outcome::Kind::no_arm, error.what()};
  }
  if (!client) return;
  if (!device_.empty())  // The arm has become a real one meanwhile.
    return loop_.post([this, number = *client] { stop(number); });
  if (outcome.stopped()) listener_.on_confirmed();
  loop_.post([this, number = *client, line = encode(outcome)] { send(number, line); });
}

}  // namespace ajeeb::stop
