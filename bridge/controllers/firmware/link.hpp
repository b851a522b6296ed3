#pragma once

#include "bridge/controllers/firmware/protocol.hpp"
#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"

namespace ajeeb::controllers {

/// The conversation with the firmware. It checks the firmware's version, and resends one request at
/// a time until that is answered.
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
    /// The firmware is silent, or has the wrong version.
    virtual void on_unusable(const std::string& cause) = 0;
  };

  Link(platform::Scheduler& scheduler, Listener& listener);

  /// Greets the firmware on `channel`, which must stay open until `end`.
  void begin(platform::Channel& channel);
  void end();
  void on_line(const std::string& line);

  /// Whether the firmware has answered HELLO with the right version.
  [[nodiscard]] bool online() const {
    return channel_ != nullptr && !awaits(firmware::Verb::hello);
  }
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
  void transmit();

  Listener& listener_;
  platform::Timer timer_;
  platform::Channel* channel_ = nullptr;
  std::optional<Unanswered> unanswered_;
  std::uint16_t sequence_;
};

}  // namespace ajeeb::controllers
