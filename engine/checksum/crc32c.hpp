// The cyclic redundancy check with Castagnoli's polynomial.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ajeeb::checksum {

/// Computes the CRC-32C that RFC 3720 defines.
[[nodiscard]] std::uint32_t crc32c(std::string_view bytes);

/// The register after eight more bytes, the lowest first. Nothing is inverted before or after.
[[nodiscard]] std::uint32_t extend_crc32c(std::uint32_t crc, std::uint64_t word);

/// The four bytes of it, the lowest first, as files end with them.
[[nodiscard]] inline std::string crc32c_bytes(std::string_view bytes) {
  const std::uint32_t crc = crc32c(bytes);
  return {static_cast<char>(crc), static_cast<char>(crc >> 8), static_cast<char>(crc >> 16),
          static_cast<char>(crc >> 24)};
}

inline constexpr std::size_t crc32c_size = 4;  ///< In bytes.

}  // namespace ajeeb::checksum
