#pragma once

#include <stdint.h>

namespace ajeeb {
namespace firmware {

enum class Verb : uint8_t {
  hello,
  status,
  joint,
  grip,
  wake,
  carry,
  park,
  stop,
  resume,
  cancel,
  visit,
  jog,
  pins,
  point,
  route,
  move,
  unknown
};

const char* name_of(Verb verb);

/// A parsed request from the host.
struct Request {
  static const uint8_t most_arguments = 8;

  uint16_t sequence;  ///< 0 if the line has none.
  Verb verb;
  bool arguments_valid;  ///< Whether the number of arguments is right, and each is in range.
  uint32_t arguments[most_arguments];

  uint16_t short_argument(uint8_t index) const { return static_cast<uint16_t>(arguments[index]); }
};

Request parse_request(const char* body);

}  // namespace firmware
}  // namespace ajeeb
