#pragma once

#include "bridge/controllers/grbl/protocol.hpp"
#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"

namespace ajeeb::controllers::grbl {

/// The connection to GRBL. It opens the port, polls for status reports, and reconnects when they
/// stop coming.
class Link {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_report(const Report& report) = 0;
    /// Called for any line that is not a status report.
    virtual void on_line(const std::string& line) = 0;
    virtual void on_lost(const std::string& cause) = 0;
    /// Whether reports should keep coming.
    [[nodiscard]] virtual bool wants_reports() const = 0;
    /// Stock GRBL sends no reports while it homes, so the link then waits longer.
    [[nodiscard]] virtual bool is_homing() const = 0;
  };

  Link(platform::Scheduler& scheduler, platform::ByteOpener open, Listener& listener)
      : open_(std::move(open)), listener_(listener), timer_(scheduler) {}

  /// Does nothing if it has been called before.
  void start();
  [[nodiscard]] bool started() const { return started_; }

  // Each does nothing while the port is closed.
  void send_line(const std::string& line) { write(line + '\n'); }
  /// Sends a real-time command, followed by a status query.
  void send(char byte);
  void ask_for_report();
  void lose(const std::string& cause);

 private:
  void connect();
  void write(std::string_view bytes);
  void poll();

  platform::ByteOpener open_;
  Listener& listener_;
  platform::Timer timer_;
  std::unique_ptr<platform::Channel> channel_;
  int polls_unanswered_ = 0;
  bool answered_ = false;  ///< A report has come since the port was opened.
  bool started_ = false;
};

}  // namespace ajeeb::controllers::grbl
