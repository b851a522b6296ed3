#include <sstream>

#include "engine/checksum/crc32c.hpp"
#include "engine/checksum/syzygy_checksum.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::checksum {
namespace {

TEST_CASE("CRC-32C gives its published values") {
  CHECK(crc32c("123456789") == 0xE3069283);
  // RFC 3720, B.4: the bytes 0 to 31.
  std::uint32_t crc = ~0U;
  for (std::uint64_t word = 0; word < 4; ++word)
    crc = extend_crc32c(crc, 0x0706050403020100 + word * 0x0808080808080808);
  CHECK(~crc == 0x46DD794E);
}

TEST_CASE("A Syzygy checksum is that of the generator for any number of chunks") {
  // From the routines of Ronald de Man's tbcheck, on bytes that count up modulo 251.
  const std::vector<std::pair<std::size_t, SyzygyChecksum>> known = {
      {64, {0x977902BB6EBD6C26, 0x0C71F1E242836420}},
      {256, {0x74A673309FCEB0F7, 0x2E59E86A553B24ED}},
      {960, {0xCF30191E14893484, 0xBEC5CE32B906B70F}},
      {4096, {0x14FC46D59F6146C8, 0x62E0C04ECFC3E4C7}},
      {16 << 20, {0x38C8C8C3BDAAA42A, 0x8E495624DE3DF2E6}},
      {(16 << 20) + 64, {0xF5EE208443E5D7BA, 0xBCDC6E94D28E2820}},
      {(32 << 20) + 320, {0x5E432915FE9E85FE, 0x4576125CA0F89279}},
      {64 << 20, {0x62D486071C95120E, 0xD7EA43CED14D3699}}};
  std::string bytes;
  for (int i = 0; i < 251; ++i) bytes += static_cast<char>(i);
  while (bytes.size() < most_syzygy_bytes) bytes += bytes;
  std::istringstream stream(std::move(bytes));
  for (const auto& [length, expected] : known) {
    INFO(length);
    CHECK(syzygy_checksum(stream.seekg(0), length) == expected);
  }
}

}  // namespace
}  // namespace ajeeb::checksum
