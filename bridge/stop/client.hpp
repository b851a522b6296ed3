#pragma once

#include <filesystem>

#include "bridge/stop/port.hpp"

namespace ajeeb::stop {

/// The ways in which a stop can reach the arm.
struct Route {
  std::filesystem::path socket;
  /// Looks up the arm's port, for when no host answers. Throws std::runtime_error.
  std::function<ArmPort()> find_port;
  /// The port that the user named, if any. It is empty for "sim" and "none". The arm on it is
  /// stopped in addition to the arm of a running host.
  std::optional<std::string> named_port;
};

/// Stops an arm through its host's `Server`. If no host is running, or it does not answer at once,
/// the client opens the serial port itself. It writes no file and no log.
class Client {
 public:
  /// Opening the port resets some boards, which then need this long to answer.
  static constexpr platform::Milliseconds time_to_boot{4500};

  /// `patience` is how long the controller has to confirm the stop when no host is running.
  Client(platform::EventLoop& loop, Route route,
         platform::Milliseconds patience = robot::time_to_confirm_stop);

  /// `on_outcome` is called from the event loop. Overlapping calls share one outcome.
  void stop(OnOutcome on_outcome);

  /// Whether a host was listening at the latest stop.
  [[nodiscard]] bool found_host() const { return found_host_; }

 private:
  /// A stop that goes straight to a port.
  struct Direct {
    std::optional<Port> port;
    std::optional<Outcome> outcome;
  };

  void on_host_line(const std::string& line);
  void give_up_on_host(const std::string& cause);
  void end_host_route(const Outcome& outcome);
  void try_hosts_port();
  void try_port(std::optional<Direct>& direct, const ArmPort& port);
  /// Reports the outcome, unless a route that could change it is still under way.
  void conclude();

  platform::EventLoop& loop_;
  Route route_;
  platform::Milliseconds patience_;
  std::vector<OnOutcome> waiting_;
  bool found_host_ = false;

  /// The state of the stop that is under way.
  struct Attempt {
    explicit Attempt(platform::Scheduler& scheduler) : head_start(scheduler), deadline(scheduler) {}

    std::unique_ptr<platform::Channel> host;
    platform::Timer head_start;
    platform::Timer deadline;
    std::optional<std::string> host_port;  ///< Set once the host has sent the stop to it.
    std::optional<Outcome> from_host;
    std::optional<Direct> bypass;  ///< To the host's arm, without the host.
    std::optional<Direct> named;   ///< To the named port, if that is another arm.
  };
  std::unique_ptr<Attempt> attempt_;
};

}  // namespace ajeeb::stop
