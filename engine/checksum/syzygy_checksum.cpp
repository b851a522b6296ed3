#include "engine/checksum/syzygy_checksum.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <vector>

#include "engine/checksum/crc32c.hpp"

namespace ajeeb::checksum {
namespace {

using Word = std::uint64_t;
static_assert(std::endian::native == std::endian::little, "Words are read as they lie in memory.");

constexpr Word chunk_bytes = 16 << 20;
constexpr std::size_t lanes = 5;
constexpr std::size_t stripe_bytes = lanes * sizeof(Word);
constexpr std::size_t block_bytes = 6 * stripe_bytes;

constexpr Word chunk_factor = 0xC3A5C85C97CB3127;
constexpr Word digest_factor = 0xB492B66FBE98F273;
constexpr Word digest_salt = 0xC949D7C7509E6557;
constexpr Word pair_factor = 0x9DDFEA08EB382D69;

Word word_at(std::string_view bytes, std::size_t at) {
  Word word = 0;
  std::memcpy(&word, bytes.data() + at, sizeof word);
  return word;
}

Word fold(Word word) { return word ^ (word >> 47); }
Word scramble(Word word, Word factor) { return fold(word * factor) * factor; }
Word combine(Word first, Word second) {
  return scramble(second ^ fold((first ^ second) * pair_factor), pair_factor);
}

/// CityHashCrc256: a ring of words that each stripe turns by one place, with a CRC of each lane.
class ChunkHash {
 public:
  /// `bytes` must hold at least one block.
  ChunkHash(std::string_view bytes, std::uint32_t seed)
      : opening_{combine(word_at(bytes, 96) + chunk_factor, bytes.size()),
                 word_at(bytes, 120) * chunk_factor + bytes.size()},
        ring_{word_at(bytes, 56) + chunk_factor,
              word_at(bytes, 96) + chunk_factor,
              opening_[0],
              opening_[1],
              word_at(bytes, 184) + seed,
              opening_[0] + opening_[1]},
        crcs_{seed} {
    const std::size_t in_blocks = bytes.size() / block_bytes * block_bytes;
    for (std::size_t at = 0; at < bytes.size(); at += stripe_bytes) {
      // The last stripe overlaps the one before it.
      take(bytes.substr(std::min(at, bytes.size() - stripe_bytes)),
           at < in_blocks && at / stripe_bytes % 2 == 0);
    }
  }

  [[nodiscard]] std::array<Word, 4> digest() const {
    const Word low_crcs = crcs_[2] + (Word{crcs_[1]} << 32);
    const Word high_crcs = crcs_[4] + (Word{crcs_[3]} << 32);
    const std::array<Word, 6> mixed = {combine(ring_[0], high_crcs),
                                       ring_[1] + low_crcs,
                                       combine(ring_[2], crcs_[0]) + crcs_[3],
                                       combine(ring_[3], ring_[4] + opening_[0]),
                                       ring_[4] + high_crcs,
                                       combine(low_crcs, ring_[5]) + crcs_[3]};
    const std::array<Word, 3> paired = {combine(mixed[0], mixed[3]) + mixed[4],
                                        combine(mixed[1], mixed[2]) + mixed[0],
                                        combine(mixed[4], mixed[5]) + mixed[2]};
    const Word second = scramble(mixed[0] + paired[2], chunk_factor) + mixed[1];
    const Word third = scramble(second, chunk_factor) + mixed[2];
    const Word fourth = scramble(third + paired[0], chunk_factor);
    const Word first = paired[0] + paired[1] + paired[2] + low_crcs;
    const Word first_two = first + second + opening_[1];
    return {first, first_two, first_two + third, first_two + third + fourth};
  }

 private:
  /// A light stripe is rotated a little differently, and not multiplied.
  void take(std::string_view stripe, bool light) {
    constexpr std::array<int, lanes> rotations = {41, 27, 41, 33, 25};
    const Word oldest = ring_.front();
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const Word turned = light ? std::rotr(ring_[lane + 1], rotations[lane] - 1)
                                : std::rotr(ring_[lane + 1], rotations[lane]) * chunk_factor;
      ring_[lane] = turned + word_at(stripe, lane * sizeof(Word));
      crcs_[lane] = extend_crc32c(crcs_[lane], ring_[lane]);
    }
    ring_.back() = oldest;
  }

  std::array<Word, 2> opening_;
  std::array<Word, lanes + 1> ring_;
  std::array<std::uint32_t, lanes> crcs_;
};

std::array<Word, 4> digest_of(std::string& chunk) {
  const bool is_short = chunk.size() < block_bytes;
  const std::uint32_t seed = is_short ? ~static_cast<std::uint32_t>(chunk.size()) : 0;
  if (is_short) chunk.resize(block_bytes);
  return ChunkHash(chunk, seed).digest();
}

/// CityHash128, for 4, 8, 12 or 16 words. The first two are the seed.
SyzygyChecksum join_digests(const std::vector<Word>& words) {
  const Word last = words.back();
  const Word next_to_last = words[words.size() - 2];
  const Word length = (words.size() - 2) * sizeof(Word);
  std::array<Word, 2> sums = {words[0] ^ digest_salt, 0};
  std::array<Word, 2> traces = {words[1], 0};
  if (words.size() == 4) {
    sums[0] = scramble(sums[0], digest_factor);
    sums[1] = words[1] * digest_factor + (combine(next_to_last, std::rotr(last + 16, 16)) ^ last);
    traces[1] = fold(sums[0] + next_to_last);
  } else {
    sums[1] = combine(last + digest_factor, sums[0]);
    traces[1] = combine(words[1] + length, sums[1] + next_to_last);
    sums[0] += traces[1];
    for (std::size_t i = 2; i < words.size() - 2; ++i) {
      sums[i % 2] = (sums[i % 2] ^ scramble(words[i], digest_factor)) * digest_factor;
      traces[i % 2] ^= sums[i % 2];
    }
  }
  const Word of_sums = combine(sums[0], sums[1]);
  const Word of_traces = combine(traces[1], traces[0]);
  return {of_sums ^ of_traces, combine(of_traces, of_sums)};
}

}  // namespace

SyzygyChecksum syzygy_checksum(std::istream& stream, std::uint64_t length) {
  std::vector<Word> digests;
  std::string chunk;
  for (Word done = 0; done < length; done += chunk_bytes) {
    chunk.resize(static_cast<std::size_t>(std::min(chunk_bytes, length - done)));
    stream.read(chunk.data(), static_cast<std::streamsize>(chunk.size()));
    for (const Word word : digest_of(chunk)) digests.push_back(word);
  }
  return join_digests(digests);
}

}  // namespace ajeeb::checksum
