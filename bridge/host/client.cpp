#include "bridge/host/client.hpp"

#include "bridge/host/host.hpp"
#include "bridge/host/server.hpp"
#include "bridge/platform/child_process.hpp"
#include "bridge/platform/http_client.hpp"
#include "bridge/platform/log.hpp"
#include "bridge/platform/serial_port.hpp"
#include "bridge/records/openings.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {
namespace {

using platform::Milliseconds;

constexpr Milliseconds retry_period{20};

session::Engines engines_of(platform::EventLoop& loop, const Settings& settings) {
  session::Engines engines = {{"", platform::spawner(loop, settings.engine)}};
  for (const auto& [name, command] : settings.opponents)
    engines[name] = platform::spawner(loop, command);
  return engines;
}

}  // namespace

struct Client::Hosting {
  Hosting(platform::EventLoop& loop, const StateFolder& folder, std::shared_ptr<void> its_lock,
          const Settings& settings)
      : lock(std::move(its_lock)),
        stops(loop, folder.stop_socket(), settings.arm.device(),
              {[this] { host.handle({}, ArmCommand{Stop{}}); }, [this] { host.confirm_stop(); },
               [folder](const stop::ArmPort& port) { folder.note_port(port); }}),
        host(loop, folder, settings,
             {[this](const stop::ArmPort& port) { return stops.use_port(port); },
              [this](const Message& message) {
                if (server) server->broadcast(message);
              },
              [this] {
                if (server) server->update_watchers();
              },
              engines_of(loop, settings), platform::worker_for(loop), sensor_devices(loop),
              platform::list_serial_ports, platform::make_http_client(loop)}) {
    server.emplace(loop, folder, host, stops);
    reading_openings =
        platform::worker_for(loop)([] { static_cast<void>(records::OpeningNames::installed()); },
                                   [this] { host.game_session().refresh_scene(); });
  }

  std::shared_ptr<void> reading_openings;
  // With this order, the state is saved before the sockets close and the lock is released.
  std::shared_ptr<void> lock;
  stop::Server stops;
  std::optional<Server> server;
  Host host;
};

Client::Client(platform::EventLoop& loop, StateFolder folder, Listener listener)
    : loop_(loop), folder_(std::move(folder)), listener_(std::move(listener)) {}

Client::~Client() = default;

bool Client::try_connect() {
  if (connected()) return true;
  welcomed_ = false;
  channel_ =
      platform::connect_to_control(loop_, folder_.socket(),
                                   {[this](const std::string& line) { on_line(line); },
                                    [this](const std::string&) {
                                      lose("the Ajeeb process that was running the game has ended");
                                    }});
  return connected();
}

bool Client::try_connect_or_host(const Settings& settings) {
  if (try_connect()) return true;
  std::shared_ptr<void> lock = folder_.try_lock();
  if (!lock) return false;
  hosting_ = std::make_unique<Hosting>(loop_, folder_, std::move(lock), settings);
  return try_connect();
}

void Client::send(const Request& request, OnReply on_reply) {
  if (!connected()) return;
  replies_due_.push_back(std::move(on_reply));
  channel_->write(encode(request));
}

void Client::join(const Settings& settings) {
  // A host that is just ending may accept a connection and then drop it.
  for (Milliseconds waited{}; waited < client_timeout; waited += retry_period) {
    if (try_connect_or_host(settings)) await_answer([this] { return welcomed_; });
    if (connected()) return;
    loop_.run_until([] { return false; }, retry_period);
  }
  throw std::runtime_error(
      "cannot connect to the Ajeeb process that uses " + folder_.path().string() + ": " +
      (loss_.empty()
           ? "it has locked that folder, but does not accept connections. End it, and try again"
           : loss_));
}

void Client::connect_alongside() {
  echoes_ = false;
  if (!try_connect())
    throw std::runtime_error("the Ajeeb process that was running the game has ended");
}

Reply Client::ask(const Request& request) {
  const auto answer = std::make_shared<std::optional<Reply>>();
  send(request, [answer](const Reply& reply) { *answer = reply; });
  await_answer([&] { return answer->has_value(); });
  if (!*answer) throw std::runtime_error(loss_);
  if (!(*answer)->done) throw InputError((*answer)->text);
  return **answer;
}

void Client::await(const std::function<bool(const Status&)>& condition) {
  if (!loop_.run_until([&] { return !connected() || condition(status_); }))
    throw std::runtime_error("interrupted");
  if (!connected()) throw std::runtime_error(loss_);
}

void Client::await_answer(const std::function<bool()>& answered) {
  do {
    saving_ = false;
    if (loop_.run_until([&] { return !connected() || answered(); }, client_timeout)) return;
  } while (saving_ && !loop_.interrupted());
  throw std::runtime_error(loop_.interrupted() ? "interrupted"
                                               : "the running Ajeeb process does not answer");
}

Host* Client::host() { return hosting_ ? &hosting_->host : nullptr; }

void Client::on_line(const std::string& line) {
  Message message;
  try {
    message = decode_message(line);
  } catch (const InputError& error) {
    return lose(error.what());
  }
  std::visit([this](const auto& content) { take(content); }, message);
}

void Client::take(const Welcome& welcome) {
  welcome_ = welcome;
  welcomed_ = true;
  listener_.on_welcome();
}

void Client::take(const Reply& reply) {
  if (replies_due_.empty()) return;
  take(reply.status);
  const OnReply on_reply = std::move(replies_due_.front());
  replies_due_.pop_front();
  on_reply(reply);
}

void Client::take(const Status& status) {
  if (std::exchange(status_, status) != status) listener_.on_status();
}

void Client::take(const Remark& remark) {
  if (!hosting_ && echoes_) {
    for (const std::string_view line : text::split(remark.text, '\n')) log::echo(line);
  }
  listener_.on_remark(remark);
}

void Client::take(session::Scene scene) {
  scene.restore_entries(scene_);
  listener_.on_scene(std::exchange(scene_, std::move(scene)));
}

void Client::lose(const std::string& cause) {
  loss_ = cause;
  channel_.reset();
  replies_due_.clear();
  listener_.on_lost();
}

}  // namespace ajeeb::host
