#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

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
  explicit ProofTable(std::size_t most_bytes)
      : most_bytes_(most_bytes), buckets_(std::min(most_bytes, std::size_t{1} << 20)) {}

  /// Clearing a large table would take longer than most problems do, so it grows with the work.
  void make_room_for(std::uint64_t entries) {
    const std::uint64_t room = buckets_.all().size_bytes() / sizeof(ProofEntry);
    const std::uint64_t most = most_bytes_ / sizeof(ProofEntry);
    if (room >= std::min(entries, most)) return;
    const std::size_t bytes = std::min(std::max(entries, 4 * room), most) * sizeof(ProofEntry);
    const auto old = std::exchange(buckets_, decltype(buckets_)(bytes));
    for (const Bucket& bucket : old.all()) {
      for (const ProofEntry& entry : bucket.entries) {
        if (entry.key != 0) store(entry);
      }
    }
  }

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

  std::size_t most_bytes_;
  system::HashBuckets<Bucket> buckets_;
};

}  // namespace ajeeb::search::mate
