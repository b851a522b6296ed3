#include "bridge/controllers/firmware/protocol.hpp"

#include <fmt/core.h>

#include "engine/text/words.hpp"

namespace ajeeb::controllers {
namespace {

template <class Enum>
std::optional<Enum> parse_name(std::string_view word, std::uint8_t count) {
  for (std::uint8_t value = 0; value < count; ++value) {
    if (word == name_of(static_cast<Enum>(value))) return static_cast<Enum>(value);
  }
  return std::nullopt;
}

}  // namespace

std::string request_line(std::uint16_t sequence, const Command& command) {
  firmware::LineWriter line(sequence);
  line.word(name_of(command.verb));
  for (const std::uint32_t argument : command.arguments) line.number(argument);
  return line.finish();
}

std::string checked_body(const std::string& line) {
  firmware::LineReader reader;
  for (const char byte : line) reader.take(byte);
  return reader.take('\n') == firmware::LineReader::Result::line ? reader.body() : "";
}

std::optional<firmware::Status> parse_status(std::string_view fields) {
  text::Words words(fields);
  const auto state = parse_name<firmware::State>(words.next(), firmware::state_count);
  const auto identity = text::to_integer(words.next());
  const auto transfer = text::to_integer(words.next());
  const auto phase = parse_name<firmware::Phase>(words.next(), firmware::phase_count);
  if (!state || !identity || !transfer || !phase) return std::nullopt;
  return firmware::Status{*state, static_cast<std::uint32_t>(*identity),
                          static_cast<std::uint16_t>(*transfer), *phase};
}

std::optional<firmware::Status> parse_report(const std::string& line) {
  const std::string body = checked_body(line);
  text::Words words(body);
  return words.next() == "0" && words.next() == "NOW" ? parse_status(words.rest()) : std::nullopt;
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

std::string version_fault(std::string_view name_and_version) {
  const std::string wanted =
      fmt::format("{} {}", firmware::firmware_name, int{firmware::protocol_version});
  if (name_and_version == wanted) return "";
  return fmt::format(
      "its firmware is from another release of Ajeeb (it is {}, and this release needs '{}'). Quit "
      "Ajeeb, and flash the firmware again",
      text::quote(name_and_version), wanted);
}

}  // namespace ajeeb::controllers
