#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>

#include "engine/chess/zobrist.hpp"
#include "engine/system/hash_buckets.hpp"

namespace ajeeb::chess {

/// Perft's hash table of counts, which all threads share without a lock.
class PerftTable {
 public:
  explicit PerftTable(std::size_t megabytes) : buckets_(megabytes << 20) {}

  [[nodiscard]] bool empty() const { return buckets_.all().empty(); }

  void prefetch(Key key) const { buckets_.prefetch(key); }

  [[nodiscard]] std::optional<std::uint64_t> probe(Key key) const {
    for (const Slot& slot : buckets_[key].slots) {
      const std::uint64_t leaves = slot.leaves.load(relaxed);
      if ((slot.key_xor_leaves.load(relaxed) ^ leaves) == key) return leaves;
    }
    return std::nullopt;
  }

  /// Replaces the smallest count in the bucket, which is the quickest to make again.
  void store(Key key, std::uint64_t leaves) {
    Slot& slot = *std::ranges::min_element(
        buckets_[key].slots, {}, [](const Slot& old) { return old.leaves.load(relaxed); });
    slot.leaves.store(leaves, relaxed);
    slot.key_xor_leaves.store(key ^ leaves, relaxed);
  }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;

  /// Lockless hashing: if two threads write at once, the two words disagree and the slot matches no
  /// key.
  struct Slot {
    std::atomic<std::uint64_t> leaves;
    std::atomic<std::uint64_t> key_xor_leaves;
  };
  struct alignas(64) Bucket {
    std::array<Slot, 4> slots;
  };

  system::HashBuckets<Bucket> buckets_;
};

}  // namespace ajeeb::chess
