#pragma once

#include <optional>
#include <vector>

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"
#include "firmware/ajeeb_arm/src/core/protocol.h"
#include "firmware/ajeeb_arm/src/core/pulses.h"
#include "firmware/ajeeb_arm/src/core/request.h"

namespace ajeeb::robot {

/// A Mega's boot loader ends only after 2.5 s with no input.
inline constexpr platform::Milliseconds silence_for_boot_loader{2700};

/// One request to the firmware.
struct Command {
  firmware::Verb verb;
  std::vector<std::uint32_t> arguments;

  bool operator==(const Command&) const = default;
};

/// The line up to its checksum; empty if that is wrong.
[[nodiscard]] std::string checked_body(const std::string& line);
/// The status in a line that the firmware sends unasked; nothing for any other line.
[[nodiscard]] std::optional<firmware::Status> parse_report(const std::string& line);
/// Likewise, the pulses.
[[nodiscard]] std::optional<firmware::Pulses> parse_pulses(const std::string& line);
/// Also for the one that it sends as it starts, which a boot loader's junk may have spoilt.
[[nodiscard]] bool may_be_report(const std::string& line);

/// The host's end of the serial protocol: opens the port, finds the firmware, keeps one line in
/// flight until it is answered, and starts again whenever the arm is lost.
class Link {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    /// In answer to a command, or unasked. The first after a connection answers the link's own
    /// STATUS.
    virtual void on_status(const firmware::Status& status) = 0;
    virtual void on_pulses(const firmware::Pulses& pulses) = 0;
    virtual void on_refusal(firmware::Verb verb, const std::string& reason) = 0;
    virtual void on_lost(const std::string& cause) = 0;
  };

  Link(platform::Scheduler& scheduler, platform::Opener open, Listener& listener);

  /// Does nothing if it has been called before.
  void start();
  [[nodiscard]] bool started() const { return started_; }
  /// Whether the firmware has named itself.
  [[nodiscard]] bool online() const { return channel_ && !awaits(firmware::Verb::hello); }
  [[nodiscard]] bool busy() const { return unanswered_.has_value(); }

  /// While online. A command that is still unanswered is given up.
  void send(const Command& command);
  /// Sends the byte that stops the arm ahead of any line.
  void interrupt();
  /// An older firmware does not answer.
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
  void on_greeting(std::string_view name, std::string_view version);
  void lose(const std::string& cause);

  platform::Opener open_;
  Listener& listener_;
  platform::Timer timer_;
  std::unique_ptr<platform::Channel> channel_;
  std::optional<Unanswered> unanswered_;
  std::uint16_t sequence_;
  bool started_ = false;
};

}  // namespace ajeeb::robot
