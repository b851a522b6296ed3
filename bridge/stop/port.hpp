#pragma once

#include "bridge/platform/serial_port.hpp"
#include "bridge/robot/robot.hpp"
#include "bridge/robot/servo/link.hpp"
#include "bridge/stop/outcome.hpp"

namespace ajeeb::stop {

/// An arm's serial port, on which a stop is repeated until the controller confirms it: Ajeeb's
/// firmware and GRBL take the same bytes for that. A host's driver may use the port too. It is open
/// while either needs it.
class Port {
 public:
  Port(platform::EventLoop& loop, const std::string& device, platform::Sharing sharing);

  [[nodiscard]] const std::string& device() const { return finder_.device(); }
  [[nodiscard]] bool is_open() const { return channel_ != nullptr; }

  /// The outcome comes from the event loop, within `patience`. It may destroy this.
  void stop(OnOutcome on_outcome, platform::Milliseconds patience = robot::time_to_confirm_stop);

  // For the link.

  /// Throws std::runtime_error.
  void attach(platform::Receiver receiver);
  void detach();
  void write(std::string_view bytes);

 private:
  void open();
  void repeat(platform::Milliseconds left);
  void on_line(const std::string& line);
  [[nodiscard]] bool confirms_stop(const std::string& line);
  void on_end(const std::string& cause);
  void finish(const Outcome& outcome);

  platform::SerialPortFinder finder_;
  platform::Sharing sharing_;
  std::unique_ptr<platform::Channel> channel_;
  std::optional<platform::Receiver> link_;
  std::vector<OnOutcome> waiting_;
  platform::Timer repeating_;
  bool silent_ = false;      ///< Between two runs of repeating.
  bool heard_ = false;       ///< A line has come since the stop was asked for.
  int reports_at_rest_ = 0;  ///< GRBL's, in a row.
  platform::Timer deadline_;
};

}  // namespace ajeeb::stop
