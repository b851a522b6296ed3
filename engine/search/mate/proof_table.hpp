#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/chess/move.hpp"
#include "engine/chess/zobrist.hpp"
#include "engine/system/hash_buckets.hpp"

namespace ajeeb::search::mate {

/// What the solver knows about one position. Lengths count the attacker's moves from there.
struct ProofEntry {
  chess::Key key = 0;
  chess::Move move = chess::Move::none();  ///< The move that last succeeded for the side to move.
  std::int16_t budget = -1;                ///< The budget of the last search.
  std::uint8_t mate_in = 0;                ///< The shortest mate that is proven; 0 if none is.
  std::uint8_t no_mate_within = 0;         ///< It is proven that no mate is this short.
  std::uint8_t none_found_within = 0;      ///< `budget` was not enough to find a mate this short.
};

/// The solver's hash table. A proof must not rest on a collision, so it compares whole keys.
class ProofTable {
 public:
  explicit ProofTable(std::size_t bytes) : buckets_(bytes) {}

  /// Returns a blank entry for a position that is not in the table.
  [[nodiscard]] ProofEntry probe(chess::Key key) const {
    for (const ProofEntry& entry : buckets_[key].entries) {
      if (entry.key == key) return entry;
    }
    return {.key = key};
  }

  /// In a full bucket, this replaces the entry that had the least budget, and so took least work.
  void store(const ProofEntry& entry) {
    auto& entries = buckets_[entry.key].entries;
    *std::ranges::min_element(entries, {}, [&](const ProofEntry& old) {
      return old.key == entry.key ? -2 : old.budget;
    }) = entry;
  }

 private:
  struct alignas(64) Bucket {
    std::array<ProofEntry, 4> entries;
  };

  system::HashBuckets<Bucket> buckets_;
};

}  // namespace ajeeb::search::mate
