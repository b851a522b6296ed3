#pragma once

#include "bridge/controllers/firmware/protocol.hpp"
#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"

namespace ajeeb::controllers {

/// The connection to the firmware. It opens the port, checks the firmware's version, and resends
/// one request at a time until that is answered. It reconnects whenever the arm is lost.
class Link {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    /// Called for an answer or for an unprompted report. The first call after connecting answers
    /// the link's own STATUS request.
    virtual void on_status(const firmware::Status& status) = 0;
    virtual void on_pulses(const firmware::Pulses& pulses) = 0;
    virtual void on_refusal(firmware::Verb verb, const std::string& reason) = 0;
    virtual void on_lost(const std::string& cause) = 0;
  };

  Link(platform::Scheduler& scheduler, platform::ByteOpener open, Listener& listener);

  /// Does nothing if it has been called before.
  void start();
  [[nodiscard]] bool started() const { return started_; }
  /// Whether the firmware has answered HELLO with the right version.
  [[nodiscard]] bool online() const { return channel_ && !awaits(firmware::Verb::hello); }
  [[nodiscard]] bool busy() const { return unanswered_.has_value(); }

  /// The link must be online. A command that is still unanswered is abandoned.
  void send(const Command& command);
  /// Sends the byte that stops the arm ahead of any line.
  void interrupt();
  void ask_for_pulses();

 private:
  struct Unanswered {
    firmware::Verb verb;
    std::string line;
    int tries_left;
  };

  [[nodiscard]] bool awaits(firmware::Verb verb) const {
    return unanswered_ && unanswered_->verb == verb;
  }
  void connect();
  void transmit();
  void on_line(const std::string& line);
  void lose(const std::string& cause);

  platform::ByteOpener open_;
  Listener& listener_;
  platform::Timer timer_;
  std::unique_ptr<platform::Channel> channel_;
  std::optional<Unanswered> unanswered_;
  std::uint16_t sequence_;
  bool started_ = false;
};

}  // namespace ajeeb::controllers
