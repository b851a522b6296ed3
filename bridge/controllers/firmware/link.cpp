#include "bridge/controllers/firmware/link.hpp"

#include <random>

#include "bridge/controllers/port_probe.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::controllers {
namespace {

using firmware::Verb;
using platform::Milliseconds;

constexpr Milliseconds resend_period{300};
constexpr int tries = 12;
/// Opening the port resets some boards, which then take up to three seconds to start.
constexpr int greeting_tries = 12;
/// After this many greetings the link pauses, so that a boot loader can exit.
constexpr int first_greetings = 3;
constexpr int last_sequence = 9999;

/// Whether a byte of the line leaves the running CRC unchanged. The line would still pass its
/// checksum if that byte were lost or doubled, and could then mean another pulse or speed.
bool has_unprotected_byte(std::string_view line) {
  for (std::size_t at = 0; at < line.find('*'); ++at) {
    if (firmware::crc16(line.data(), at) == firmware::crc16(line.data(), at + 1)) return true;
  }
  return false;
}

}  // namespace

// The first sequence number is random, so that a late answer to an earlier process is ignored.
Link::Link(platform::Scheduler& scheduler, Listener& listener)
    : listener_(listener),
      timer_(scheduler),
      sequence_(static_cast<std::uint16_t>(std::random_device()() % last_sequence)) {}

void Link::begin(platform::Channel& channel) {
  channel_ = &channel;
  send({Verb::hello});
}

void Link::end() {
  channel_ = nullptr;
  unanswered_.reset();
  timer_.cancel();
}

void Link::send(const Command& command) {
  std::string line;
  do {
    sequence_ = static_cast<std::uint16_t>(sequence_ % last_sequence + 1);
    line = request_line(sequence_, command);
  } while (has_unprotected_byte(line));
  // The leading line feed ends whatever junk the firmware has gathered.
  unanswered_ = {command.verb, '\n' + line, command.verb == Verb::hello ? greeting_tries : tries};
  transmit();
}

void Link::interrupt() {
  if (channel_ != nullptr) channel_->write({&firmware::stop_byte, 1});
}

void Link::ask_for_pulses() {
  if (channel_ != nullptr) channel_->write({&firmware::pulses_byte, 1});
}

void Link::transmit() {
  if (unanswered_->tries_left-- == 0) {
    return listener_.on_unusable(awaits(Verb::hello)
                                     ? "nothing answers on its port. Has the firmware been flashed?"
                                     : "it has stopped answering");
  }
  channel_->write(unanswered_->line);
  const bool pauses =
      awaits(Verb::hello) && unanswered_->tries_left == greeting_tries - first_greetings;
  timer_.start(pauses ? silence_for_boot_loader : resend_period, [this] { transmit(); });
}

void Link::on_line(const std::string& line) {
  const std::string body = checked_body(line);
  text::Words words(body);
  const auto sequence = text::to_integer(words.next());
  const std::string_view kind = words.next();
  const auto status = parse_status(words.rest());
  if (sequence == 0 && kind == "NOW" && status && online()) return listener_.on_status(*status);
  if (const auto pulses = sequence == 0 ? parse_pulses(line) : std::nullopt)
    return listener_.on_pulses(*pulses);
  if (awaits(Verb::hello) && may_be_report(line)) return channel_->write(unanswered_->line);
  if (!unanswered_ || sequence != sequence_) return;

  const Verb verb = unanswered_->verb;
  if (verb == Verb::hello && kind == "OK") {
    const std::string fault = version_fault(words.rest());
    return fault.empty() ? send({Verb::status}) : listener_.on_unusable(fault);
  }
  const bool accepted = kind == "OK" && status;
  if (verb == Verb::hello || (!accepted && kind != "ERR")) return;
  unanswered_.reset();
  timer_.cancel();
  if (accepted) return listener_.on_status(*status);
  listener_.on_refusal(verb, std::string(words.rest()));
}

}  // namespace ajeeb::controllers
