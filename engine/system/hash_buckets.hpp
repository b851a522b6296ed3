#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/system/huge_pages.hpp"

namespace ajeeb::system {

/// The memory of a hash table. The high half of a key chooses its bucket.
template <class Bucket>
class HashBuckets {
 public:
  /// Throws std::bad_alloc.
  explicit HashBuckets(std::size_t bytes) : buckets_(bytes / sizeof(Bucket)) {}

  [[nodiscard]] Bucket& operator[](std::uint64_t key) { return buckets_[index_of(key)]; }
  [[nodiscard]] const Bucket& operator[](std::uint64_t key) const {
    return buckets_[index_of(key)];
  }

  void prefetch(std::uint64_t key) const {
    __builtin_prefetch(buckets_.data() + index_of(key));
    asm volatile("");  // GCC otherwise deletes calls to a function that does nothing but prefetch.
  }

  [[nodiscard]] std::span<Bucket> all() { return buckets_; }
  [[nodiscard]] std::span<const Bucket> all() const { return buckets_; }

 private:
  [[nodiscard]] std::size_t index_of(std::uint64_t key) const {
    return static_cast<std::size_t>((key >> 32) * buckets_.size() >> 32);
  }

  std::vector<Bucket, HugePages<Bucket>> buckets_;
};

}  // namespace ajeeb::system
