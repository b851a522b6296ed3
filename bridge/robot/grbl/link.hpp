#pragma once

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"
#include "bridge/robot/grbl/protocol.hpp"

namespace ajeeb::robot::grbl {

/// The port to GRBL: opens it, asks for reports, and starts again whenever they cease.
class Link {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_report(const Report& report) = 0;
    /// Any other line.
    virtual void on_line(const std::string& line) = 0;
    virtual void on_lost(const std::string& cause) = 0;
    /// Whether reports should keep coming.
    [[nodiscard]] virtual bool wants_reports() const = 0;
    /// GRBL reports nothing meanwhile.
    [[nodiscard]] virtual bool is_homing() const = 0;
  };

  Link(platform::Scheduler& scheduler, platform::Opener open, Listener& listener)
      : open_(std::move(open)), listener_(listener), timer_(scheduler) {}

  /// Does nothing if it has been called before.
  void start();
  [[nodiscard]] bool started() const { return started_; }

  // Each does nothing while the port is closed.
  void send_line(const std::string& line) { write(line + '\n'); }
  /// A byte that acts at once. A query follows it.
  void send(char byte);
  void ask_for_report();
  void lose(const std::string& cause);

 private:
  void connect();
  void write(std::string_view bytes);
  void poll();

  platform::Opener open_;
  Listener& listener_;
  platform::Timer timer_;
  std::unique_ptr<platform::Channel> channel_;
  int polls_unanswered_ = 0;
  bool answered_ = false;  ///< Since the port was opened.
  bool started_ = false;
};

}  // namespace ajeeb::robot::grbl
