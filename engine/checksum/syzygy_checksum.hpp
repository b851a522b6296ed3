// The checksum that ends a Syzygy table. The format takes it from CityHash 1.0.3: CityHashCrc256 of
// each chunk of the table, and then CityHash128 of those digests.
#pragma once

#include <array>
#include <cstdint>
#include <istream>

namespace ajeeb::checksum {

using SyzygyChecksum = std::array<std::uint64_t, 2>;

/// CityHash128 mixes the digests of more bytes than this in another way, which is not written here.
inline constexpr std::uint64_t most_syzygy_bytes = 64 << 20;

/// The checksum of the next `length` bytes. `length` is from 1 to `most_syzygy_bytes`. The stream
/// fails if it has fewer bytes.
[[nodiscard]] SyzygyChecksum syzygy_checksum(std::istream& stream, std::uint64_t length);

}  // namespace ajeeb::checksum
