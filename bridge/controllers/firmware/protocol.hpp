// The bridge's end of the lines that pass to and from Ajeeb's firmware.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "firmware/ajeeb_arm/src/core/protocol.h"
#include "firmware/ajeeb_arm/src/core/pulses.h"
#include "firmware/ajeeb_arm/src/core/request.h"

namespace ajeeb::controllers {

/// One request to the firmware.
struct Command {
  firmware::Verb verb;
  std::vector<std::uint32_t> arguments;

  bool operator==(const Command&) const = default;
};

/// The whole line for a command, with its checksum and its line feed.
[[nodiscard]] std::string request_line(std::uint16_t sequence, const Command& command);

/// The line without its checksum. Empty if the checksum is wrong.
[[nodiscard]] std::string checked_body(const std::string& line);
/// Reads "STATE IDENTITY TRANSFER PHASE".
[[nodiscard]] std::optional<firmware::Status> parse_status(std::string_view fields);
/// Reads a status line that the firmware sends unasked. Nothing for any other line.
[[nodiscard]] std::optional<firmware::Status> parse_report(const std::string& line);
/// Reads the answer to `firmware::pulses_byte`. Nothing for any other line.
[[nodiscard]] std::optional<firmware::Pulses> parse_pulses(const std::string& line);
/// Also true for the report that the firmware sends as it starts, which junk from the boot loader
/// may have spoilt.
[[nodiscard]] bool may_be_report(const std::string& line);

/// Why the bridge cannot use a firmware that answers HELLO with this name and version, and what to
/// do about it. Empty if it can.
[[nodiscard]] std::string version_fault(std::string_view name_and_version);

}  // namespace ajeeb::controllers
