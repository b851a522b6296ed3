#pragma once

#include <cstddef>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ajeeb::system {

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// Allocates in huge pages, for a table that is read at random. With ordinary pages nearly every
/// read would also miss the TLB.
template <class T>
struct HugePages {
  using value_type = T;
  static constexpr std::align_val_t page{huge_page_bytes};

  static T* allocate(std::size_t count) {
    void* const memory = ::operator new(count * sizeof(T), page);
#ifdef __linux__
    madvise(memory, count * sizeof(T), MADV_HUGEPAGE);  // Only advice, so it may fail.
#endif
    return static_cast<T*>(memory);
  }

  static void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, page); }

  bool operator==(const HugePages&) const = default;
};

}  // namespace ajeeb::system
