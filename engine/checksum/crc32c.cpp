#include "engine/checksum/crc32c.hpp"

#include <array>

#ifdef __SSE4_2__
#include <nmmintrin.h>
#endif

namespace ajeeb::checksum {
namespace {

/// [n][byte] is what `byte` adds to the register, once n more bytes have followed it.
constexpr auto crc_tables = [] {
  constexpr std::uint32_t reversed_polynomial = 0x82F63B78;
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc % 2 * reversed_polynomial);
      table[byte] = crc;
    }
  }
  return tables;
}();

}  // namespace

std::uint32_t crc32c(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const char byte : bytes)
    crc = (crc >> 8) ^ crc_tables[0][(crc ^ static_cast<std::uint8_t>(byte)) & 0xFF];
  return ~crc;
}

std::uint32_t extend_crc32c(std::uint32_t crc, std::uint64_t word) {
#if defined(__SSE4_2__) && defined(__x86_64__)
  return static_cast<std::uint32_t>(_mm_crc32_u64(crc, word));
#else
  word ^= crc;
  std::uint32_t extended = 0;
  for (std::size_t i = 0; i < 8; ++i) extended ^= crc_tables[7 - i][(word >> (8 * i)) & 0xFF];
  return extended;
#endif
}

}  // namespace ajeeb::checksum
