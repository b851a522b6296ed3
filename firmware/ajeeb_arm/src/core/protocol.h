#pragma once

// The lines between host and arm; see docs/developers/protocol.md. Both ends use this file.

#include <stddef.h>
#include <stdint.h>

namespace ajeeb {
namespace firmware {

const uint32_t baud_rate = 115200;
const char* const firmware_name = "ajeeb-arm";
/// Raise this whenever the bridge comes to need something new. It refuses any other version.
const uint8_t protocol_version = 2;

/// Includes the line feed. A whole line fits in an Arduino's receive buffer.
const uint8_t longest_line = 63;

/// Single-byte commands. They act at once, even in the middle of a line, and are not part of it.
const char stop_byte = '!';
const char query_byte = '?';
const char board_byte = '#';
const char pulses_byte = '@';

/// The first word of the line that reports the board's switches.
const char* const board_report = "BOARD";
/// The first word of the line that reports the pulse widths.
const char* const pulses_report = "AT";

enum class State : uint8_t { off, moving, idle, parked, stopped };
const uint8_t state_count = 5;

/// How far the latest transfer has come.
enum class Phase : uint8_t { none, fetching, holding, placed, cancelled };
const uint8_t phase_count = 5;

enum class Verdict : uint8_t {
  ok,
  garbled,
  unknown,
  arguments,
  limit,
  unset,
  off,
  busy,
  stopped,
  order
};

struct Status {
  State state;
  uint32_t identity;  ///< Given by the host that woke the arm; 0 after a reset.
  uint16_t transfer;  ///< The number of the latest transfer.
  Phase phase;
};

const char* name_of(State state);
const char* name_of(Phase phase);
const char* name_of(Verdict verdict);

/// CRC-16/CCITT-FALSE.
uint16_t crc16(const char* bytes, size_t count);

/// Builds a line. Words that would not fit are cut.
class LineWriter {
 public:
  explicit LineWriter(uint16_t sequence) { number(sequence); }

  LineWriter& word(const char* text);
  LineWriter& number(uint32_t value);
  /// Adds the checksum and the line feed. Call it once.
  const char* finish();

 private:
  char text_[longest_line + 1] = {};
  uint8_t length_ = 0;
};

/// Gathers bytes into lines, and checks them.
class LineReader {
 public:
  enum class Result : uint8_t { pending, line, garbled };

  Result take(char byte);

  /// Valid from Result::line until the next byte: the line up to its `*`, and its checksum.
  const char* body() const { return text_; }
  uint16_t checksum() const { return checksum_; }

 private:
  bool check(uint8_t length);

  char text_[longest_line] = {};
  uint8_t length_ = 0;
  uint16_t checksum_ = 0;
};

}  // namespace firmware
}  // namespace ajeeb
