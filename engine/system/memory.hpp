// Linux overcommits memory, and kills the program that then uses it. So a large allocation is
// checked against the free memory first.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

namespace ajeeb::system {

/// What a search needs besides its table and its helpers, with plenty to spare.
inline constexpr std::size_t headroom_bytes = std::size_t{8} << 20;

/// The bytes that can still be used, within the machine's memory and swap and the limits of this
/// process's control groups. Nothing where the system does not say. `root` holds proc and sys.
[[nodiscard]] std::optional<std::uint64_t> free_memory(const std::filesystem::path& root = "/");

/// Addresses that are held but not used. They count against `ulimit -v` and a limit on committed
/// memory, and cost nothing else.
class Reservation {
 public:
  /// Throws std::bad_alloc.
  explicit Reservation(std::size_t bytes) : block_(::operator new(bytes)) {}

 private:
  struct Release {
    void operator()(void* block) const { ::operator delete(block); }
  };
  std::unique_ptr<void, Release> block_;
};

/// Whether `bytes` could be allocated and used now, with the headroom left over.
[[nodiscard]] bool has_room_for(std::size_t bytes);

}  // namespace ajeeb::system
