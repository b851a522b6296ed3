#include "bridge/robot/servo/link.hpp"

#include <fmt/core.h>

#include <random>

#include "engine/text/words.hpp"

namespace ajeeb::robot {
namespace {

using firmware::Verb;
using platform::Milliseconds;

constexpr Milliseconds resend_period{300};
constexpr int tries = 12;
/// Opening the port resets some boards, which then take up to three seconds to start.
constexpr int greeting_tries = 12;
/// After these there is silence, unless the firmware shows that it has started.
constexpr int first_greetings = 3;
constexpr Milliseconds reconnect_period{2000};
constexpr int last_sequence = 9999;

template <class Enum>
std::optional<Enum> parse_name(std::string_view word, std::uint8_t count) {
  for (std::uint8_t value = 0; value < count; ++value) {
    if (word == name_of(static_cast<Enum>(value))) return static_cast<Enum>(value);
  }
  return std::nullopt;
}

std::optional<firmware::Status> parse_status(text::Words words) {
  const auto state = parse_name<firmware::State>(words.next(), firmware::state_count);
  const auto identity = text::to_integer(words.next());
  const auto transfer = text::to_integer(words.next());
  const auto phase = parse_name<firmware::Phase>(words.next(), firmware::phase_count);
  if (!state || !identity || !transfer || !phase) return std::nullopt;
  return firmware::Status{*state, static_cast<std::uint32_t>(*identity),
                          static_cast<std::uint16_t>(*transfer), *phase};
}

std::string line_for(std::uint16_t sequence, const Command& command) {
  firmware::LineWriter line(sequence);
  line.word(name_of(command.verb));
  for (const std::uint32_t argument : command.arguments) line.number(argument);
  return line.finish();
}

/// Whether one of its bytes leaves the running CRC as it was. The line would still pass if that
/// byte were lost or doubled, and could then mean another pulse or speed.
bool has_unprotected_byte(std::string_view line) {
  for (std::size_t at = 0; at < line.find('*'); ++at) {
    if (firmware::crc16(line.data(), at) == firmware::crc16(line.data(), at + 1)) return true;
  }
  return false;
}

}  // namespace

std::string checked_body(const std::string& line) {
  firmware::LineReader reader;
  for (const char byte : line) reader.take(byte);
  return reader.take('\n') == firmware::LineReader::Result::line ? reader.body() : "";
}

std::optional<firmware::Status> parse_report(const std::string& line) {
  const std::string body = checked_body(line);
  text::Words words(body);
  return words.next() == "0" && words.next() == "NOW" ? parse_status(words) : std::nullopt;
}

std::optional<firmware::Pulses> parse_pulses(const std::string& line) {
  const std::string body = checked_body(line);
  text::Words words(body);
  if (words.next() != "0" || words.next() != firmware::pulses_report) return std::nullopt;
  firmware::Pulses pulses{};
  for (std::uint16_t& pulse : pulses.of) {
    const auto width = text::to_integer(words.next());
    if (!width || *width < 0 || *width > firmware::longest_pulse) return std::nullopt;
    pulse = static_cast<std::uint16_t>(*width);
  }
  return pulses;
}

bool may_be_report(const std::string& line) { return line.find("0 NOW ") != std::string::npos; }

// A random first number keeps a late answer to an earlier process from passing for one to this.
Link::Link(platform::Scheduler& scheduler, platform::Opener open, Listener& listener)
    : open_(std::move(open)),
      listener_(listener),
      timer_(scheduler),
      sequence_(static_cast<std::uint16_t>(std::random_device()() % last_sequence)) {}

void Link::start() {
  if (std::exchange(started_, true)) return;
  timer_.start(Milliseconds(0), [this] { connect(); });
}

void Link::send(const Command& command) {
  std::string line;
  do {
    sequence_ = static_cast<std::uint16_t>(sequence_ % last_sequence + 1);
    line = line_for(sequence_, command);
  } while (has_unprotected_byte(line));
  // The leading line feed ends whatever junk the firmware has gathered.
  unanswered_ = {command.verb, '\n' + line, command.verb == Verb::hello ? greeting_tries : tries};
  transmit();
}

void Link::interrupt() {
  if (channel_) channel_->write({&firmware::stop_byte, 1});
}

// To older firmware the byte is junk, which the line feed ends.
void Link::ask_for_pulses() {
  if (channel_) channel_->write(std::string{firmware::pulses_byte, '\n'});
}

void Link::connect() {
  try {
    channel_ =
        open_({[this](const std::string& line) { on_line(line); },
               [this](const std::string& cause) { lose("its port was closed (" + cause + ")"); }});
  } catch (const std::runtime_error& error) {
    return lose(error.what());
  }
  send({Verb::hello});
}

void Link::transmit() {
  if (unanswered_->tries_left-- == 0) {
    return lose(awaits(Verb::hello) ? "nothing answers on its port. Has the firmware been flashed?"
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
  const auto status = parse_status(words);
  if (sequence == 0 && kind == "NOW" && status && online()) return listener_.on_status(*status);
  if (const auto pulses = sequence == 0 ? parse_pulses(line) : std::nullopt)
    return listener_.on_pulses(*pulses);
  if (awaits(Verb::hello) && may_be_report(line)) return channel_->write(unanswered_->line);
  if (!unanswered_ || sequence != sequence_) return;

  const Verb verb = unanswered_->verb;
  if (verb == Verb::hello && kind == "OK") {
    const std::string_view name = words.next();
    return on_greeting(name, words.next());
  }
  const bool accepted = kind == "OK" && status;
  if (verb == Verb::hello || (!accepted && kind != "ERR")) return;
  unanswered_.reset();
  timer_.cancel();
  if (accepted) return listener_.on_status(*status);
  listener_.on_refusal(verb, std::string(words.rest()));
}

void Link::on_greeting(std::string_view name, std::string_view version) {
  if (name == firmware::firmware_name && text::to_integer(version) == firmware::protocol_version)
    return send({Verb::status});
  lose(fmt::format(
      "its firmware is {}, protocol {}, but this bridge needs {}, protocol {}. Flash it again",
      text::quote(name), text::quote(version), firmware::firmware_name,
      int{firmware::protocol_version}));
}

void Link::lose(const std::string& cause) {
  channel_.reset();
  unanswered_.reset();
  timer_.start(reconnect_period, [this] { connect(); });
  listener_.on_lost(cause);
}

}  // namespace ajeeb::robot
