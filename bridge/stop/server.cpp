#include "bridge/stop/server.hpp"

#include <future>

#include "bridge/controllers/table/controller_table.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::stop {

/// The port, as the host's thread sees it.
class Server::HostChannel final : public platform::Channel {
 public:
  HostChannel(Server& server, platform::EventLoop& host_loop, platform::ByteReceiver receiver)
      : server_(server), receiver_(std::move(receiver)), inbox_(host_loop) {
    // The receiver may destroy this channel, so a copy of it is called.
    const platform::ByteReceiver passing_on{
        [this, post = inbox_.poster()](std::string_view bytes) {
          post([this, copy = std::string(bytes)] {
            platform::ByteReceiver(receiver_).on_bytes(copy);
          });
        },
        [this, post = inbox_.poster()](const std::string& cause) {
          post([this, cause] { platform::ByteReceiver(receiver_).on_end(cause); });
        }};
    const auto opening = std::make_shared<std::packaged_task<std::string()>>([&server, passing_on] {
      server.port_->attach(passing_on);
      return server.port_->device();
    });
    std::future<std::string> device = opening->get_future();
    server.loop_.post([opening] { (*opening)(); });
    server.listener_.on_opened({device.get(), server.arm_port_.controller});
  }

  ~HostChannel() override {
    server_.loop_.post([&server = server_] { server.port_->detach(); });
  }

  // Bytes that the host wrote before it heard of a stop might release that stop, so they are
  // dropped.
  void write(std::string_view bytes) override {
    server_.loop_.post(
        [&server = server_, known = server_.last_stop_recorded_, copy = std::string(bytes)] {
          if (known == server.last_stop_) server.port_->write(copy);
        });
  }

 private:
  Server& server_;
  platform::ByteReceiver receiver_;
  platform::Inbox inbox_;
};

Server::Server(platform::EventLoop& host_loop, const std::filesystem::path& socket,
               const std::string& device, Listener listener)
    : host_loop_(host_loop),
      listener_(std::move(listener)),
      host_inbox_(host_loop),
      arm_port_{device},
      socket_(loop_, socket, [this](const auto& accept) { admit(accept); }) {
  set_device(device);
  thread_.emplace(loop_);
}

void Server::set_device(const std::string& device) {
  port_.reset();
  if (!device.empty())
    port_.emplace(loop_, device, controllers::candidates_for(""), platform::Sharing::exclusive);
}

platform::ByteOpener Server::use_port(const ArmPort& port) {
  const bool is_new_device = std::exchange(arm_port_, port).device != port.device;
  loop_.post([this, port, is_new_device] {
    if (is_new_device) set_device(port.device);
    if (port_) port_->set_candidates(controllers::candidates_for(port.controller));
  });
  return [this](platform::ByteReceiver receiver) {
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
  // A simulated arm runs on the host's loop, so only the host can confirm its stop.
  host_inbox_.post([this, now, waiting = port_ ? std::nullopt : std::optional(client)] {
    record_stop(now, waiting);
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

void Server::record_stop(platform::Timestamp time, std::optional<Number> client) {
  last_stop_recorded_ = time;
  Outcome outcome{.kind = Outcome::Kind::stopped, .simulated = true};
  try {
    listener_.on_stop();
  } catch (const InputError& error) {
    outcome = {Outcome::Kind::no_arm, error.what()};
  }
  if (!client) return;
  if (!arm_port_.device.empty())  // The arm has become a real one meanwhile.
    return loop_.post([this, number = *client] { stop(number); });
  if (outcome.stopped()) listener_.on_confirmed();
  loop_.post([this, number = *client, line = encode(outcome)] { send(number, line); });
}

}  // namespace ajeeb::stop
