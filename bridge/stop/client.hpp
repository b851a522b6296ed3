#pragma once

#include <filesystem>

#include "bridge/stop/port.hpp"

namespace ajeeb::stop {

/// Where a table's arm can be reached.
struct Route {
  std::filesystem::path socket;
  /// The arm's port, for when no host answers; empty if no real arm is known. Throws
  /// std::runtime_error.
  std::function<std::string()> find_port;
  /// A port that the person has named, or an empty one if that is no real port. Its arm is stopped
  /// as well as a running host's.
  std::optional<std::string> named_port;
};

/// Stops an arm through its host's `Server`. If there is none, or it does not answer at once, the
/// client opens the port by itself. It writes no file and no log.
class Client {
 public:
  /// Opening the port resets some boards, which then need this long to answer.
  static constexpr platform::Milliseconds time_to_boot{4500};

  /// With no host, the firmware is given `patience` to confirm the stop.
  Client(platform::EventLoop& loop, Route route,
         platform::Milliseconds patience = robot::time_to_confirm_stop);

  /// The outcome comes from the event loop. Calls that overlap share one.
  void stop(OnOutcome on_outcome);

  /// Whether a host was listening, the last time.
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
  void try_port(std::optional<Direct>& direct, const std::string& device);
  /// Answers, unless a route that matters is still under way.
  void conclude();

  platform::EventLoop& loop_;
  Route route_;
  platform::Milliseconds patience_;
  std::vector<OnOutcome> waiting_;
  bool found_host_ = false;

  /// Of the stop that is under way.
  struct Attempt {
    explicit Attempt(platform::Scheduler& scheduler) : head_start(scheduler), deadline(scheduler) {}

    std::unique_ptr<platform::Channel> host;
    platform::Timer head_start;
    platform::Timer deadline;
    std::optional<std::string> host_port;  ///< Once the host has sent the stop there.
    std::optional<Outcome> from_host;
    std::optional<Direct> bypass;  ///< To the host's arm.
    std::optional<Direct> named;   ///< To another one.
  };
  std::unique_ptr<Attempt> attempt_;
};

}  // namespace ajeeb::stop
