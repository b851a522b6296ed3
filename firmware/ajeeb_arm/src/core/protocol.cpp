#include "protocol.h"

namespace ajeeb {
namespace firmware {
namespace {

const uint8_t checksum_digits = 4;
const uint8_t longest_body = longest_line - checksum_digits - 2;

/// The hexadecimal digit at `index`, counted from the left.
char checksum_digit(uint16_t checksum, uint8_t index) {
  return "0123456789ABCDEF"[checksum >> (4 * (checksum_digits - 1 - index)) & 0xF];
}

}  // namespace

const char* name_of(State state) {
  static const char* const names[state_count] = {"off", "moving", "idle", "parked", "stopped"};
  return names[static_cast<uint8_t>(state)];
}

const char* name_of(Phase phase) {
  static const char* const names[phase_count] = {"none", "fetching", "holding", "placed",
                                                 "cancelled"};
  return names[static_cast<uint8_t>(phase)];
}

const char* name_of(Verdict verdict) {
  static const char* const names[] = {"ok",    "garbled", "unknown", "arguments", "limit",
                                      "unset", "off",     "busy",    "stopped",   "order"};
  return names[static_cast<uint8_t>(verdict)];
}

uint16_t crc16(const char* bytes, size_t count) {
  uint16_t crc = 0xFFFF;
  for (size_t i = 0; i < count; ++i) {
    crc = static_cast<uint16_t>(crc ^ static_cast<unsigned>(static_cast<uint8_t>(bytes[i])) << 8);
    for (uint8_t bit = 0; bit < 8; ++bit) {
      crc = static_cast<uint16_t>((crc & 0x8000) != 0 ? (crc << 1) ^ 0x1021 : crc << 1);
    }
  }
  return crc;
}

LineWriter& LineWriter::word(const char* text) {
  if (length_ > 0 && length_ < longest_body) text_[length_++] = ' ';
  while (*text != '\0' && length_ < longest_body) text_[length_++] = *text++;
  return *this;
}

LineWriter& LineWriter::number(uint32_t value) {
  char digits[11] = {};
  char* first = digits + 10;
  do {
    *--first = static_cast<char>('0' + value % 10);
    value /= 10;
  } while (value > 0);
  return word(first);
}

const char* LineWriter::finish() {
  const uint16_t checksum = crc16(text_, length_);
  text_[length_++] = '*';
  for (uint8_t i = 0; i < checksum_digits; ++i) text_[length_++] = checksum_digit(checksum, i);
  text_[length_++] = '\n';
  return text_;
}

LineReader::Result LineReader::take(char byte) {
  if (byte != '\n' && byte != '\r') {
    if (length_ < longest_line) text_[length_++] = byte;
    return Result::pending;
  }
  const uint8_t length = length_;
  length_ = 0;
  if (length == 0) return Result::pending;
  return check(length) ? Result::line : Result::garbled;
}

bool LineReader::check(uint8_t length) {
  if (length <= checksum_digits || length == longest_line) return false;
  const auto star = static_cast<uint8_t>(length - checksum_digits - 1);
  if (text_[star] != '*') return false;
  checksum_ = crc16(text_, star);
  for (uint8_t i = 0; i < checksum_digits; ++i) {
    if (text_[star + 1 + i] != checksum_digit(checksum_, i)) return false;
  }
  text_[star] = '\0';
  return true;
}

}  // namespace firmware
}  // namespace ajeeb
