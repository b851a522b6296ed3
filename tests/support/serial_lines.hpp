#pragma once

#include <array>
#include <boost/crc.hpp>
#include <cstdio>
#include <string>

namespace ajeeb::test {

/// A line of the serial protocol, with a checksum that is not the firmware's own work.
inline std::string serial_line(const std::string& body) {
  boost::crc_optimal<16, 0x1021, 0xFFFF, 0, false, false> crc;
  crc.process_bytes(body.data(), body.size());
  std::array<char, 8> end{};
  std::snprintf(end.data(), end.size(), "*%04X\n", unsigned{crc.checksum()});
  return body + end.data();
}

}  // namespace ajeeb::test
