#include "bridge/stop/client.hpp"

#include <utility>

#include "bridge/controllers/table/controller_table.hpp"
#include "bridge/platform/files.hpp"
#include "bridge/stop/server.hpp"

namespace ajeeb::stop {
namespace {

using platform::Milliseconds;

/// Two processes that read one port steal bytes from each other, so the host is asked first.
constexpr Milliseconds host_head_start{30};
/// A simulated arm runs on the host's main loop, so its stop may take this long to be confirmed.
constexpr Milliseconds time_for_outcome{4000};

}  // namespace

Client::Client(platform::EventLoop& loop, Route route, Milliseconds patience)
    : loop_(loop), route_(std::move(route)), patience_(patience) {}

void Client::stop(OnOutcome on_outcome) {
  waiting_.push_back(std::move(on_outcome));
  if (attempt_) return;
  attempt_ = std::make_unique<Attempt>(loop_);
  attempt_->host = platform::connect_to_control(
      loop_, route_.socket,
      {[this](const std::string& line) { on_host_line(line); },
       [this](const std::string&) { give_up_on_host("Ajeeb has quit"); }});
  found_host_ = attempt_->host != nullptr;
  if (!found_host_) {
    return attempt_->deadline.start({}, [this] {
      end_host_route({Outcome::Kind::no_arm, "Ajeeb is not running, and no real arm is known."});
    });
  }
  attempt_->host->write(std::string(request_line) + '\n');
  attempt_->head_start.start(host_head_start, [this] { try_hosts_port(); });
  attempt_->deadline.start(robot::time_to_confirm_stop,
                           [this] { give_up_on_host("Ajeeb does not answer"); });
}

void Client::on_host_line(const std::string& line) {
  if (!line.starts_with(sent_prefix)) return end_host_route(decode_outcome(line));
  const std::string& port = attempt_->host_port.emplace(line.substr(sent_prefix.size()));
  attempt_->head_start.cancel();
  attempt_->bypass.reset();
  attempt_->deadline.start(port.empty() ? time_for_outcome : 2 * robot::time_to_confirm_stop,
                           [this] { give_up_on_host("Ajeeb does not answer"); });
  if (!platform::same_file(route_.named_port.value_or(port), port))
    try_port(attempt_->named, {*route_.named_port});
}

void Client::give_up_on_host(const std::string& cause) {
  attempt_->host_port.reset();
  end_host_route({.cause = cause});
}

void Client::end_host_route(const Outcome& outcome) {
  attempt_->host.reset();
  attempt_->head_start.cancel();
  attempt_->deadline.cancel();
  attempt_->from_host = outcome;
  if (!attempt_->host_port) try_hosts_port();
  conclude();
}

void Client::try_hosts_port() {
  if (route_.named_port && !found_host_) return try_port(attempt_->bypass, {*route_.named_port});
  ArmPort saved;
  try {
    saved = route_.find_port();
  } catch (const std::runtime_error& error) {
    if (!route_.named_port) attempt_->bypass.emplace().outcome = {.cause = error.what()};
  }
  const ArmPort named{route_.named_port.value_or("")};
  if (saved.device.empty()) return try_port(attempt_->bypass, named);
  try_port(attempt_->bypass, saved);
  if (!platform::same_file(named.device, saved.device)) try_port(attempt_->named, named);
}

void Client::try_port(std::optional<Direct>& direct, const ArmPort& port) {
  if (direct || port.device.empty()) return;
  direct.emplace()
      .port
      .emplace(loop_, port.device, controllers::candidates_for(port.controller),
               platform::Sharing::shared)
      .stop(
          [this, &direct](const Outcome& outcome) {
            direct->outcome = outcome;
            conclude();
          },
          found_host_ ? robot::time_to_confirm_stop : patience_);
}

void Client::conclude() {
  const Attempt& attempt = *attempt_;
  if ((attempt.bypass && !attempt.bypass->outcome) || (attempt.named && !attempt.named->outcome))
    return;
  // Once the controller itself has confirmed the stop, a suspended host is not waited for.
  if (!attempt.from_host && !(attempt.bypass && attempt.bypass->outcome->stopped())) return;

  Outcome outcome = attempt.bypass ? *attempt.bypass->outcome : *attempt.from_host;
  if (attempt.named && outcome.kind != Outcome::Kind::unconfirmed) {
    // If the named port no longer exists, it is taken to be an old name of the arm that was
    // stopped.
    std::error_code ignored;
    if (!outcome.stopped() || outcome.simulated ||
        std::filesystem::exists(*route_.named_port, ignored))
      outcome = *attempt.named->outcome;
  }

  const std::unique_ptr<Attempt> ended = std::move(attempt_);
  for (const OnOutcome& on_outcome : std::exchange(waiting_, {})) on_outcome(outcome);
}

}  // namespace ajeeb::stop
