// The cyclic redundancy check with Castagnoli's polynomial.
#pragma once

#include <cstdint>
#include <string_view>

namespace ajeeb::checksum {

/// Computes the CRC-32C that RFC 3720 defines.
[[nodiscard]] std::uint32_t crc32c(std::string_view bytes);

/// The register after eight more bytes, the lowest first. Nothing is inverted before or after.
[[nodiscard]] std::uint32_t extend_crc32c(std::uint32_t crc, std::uint64_t word);

}  // namespace ajeeb::checksum
