#include "engine/system/helper_threads.hpp"

#include <limits>
#include <new>
#include <system_error>

#include "engine/system/memory.hpp"

namespace ajeeb::system {
namespace {

/// About as much of its stack as a deep search touches.
constexpr std::uint64_t stack_bytes_used = 512 << 10;

}  // namespace

HelperThreads::HelperThreads(int threads, Work work, const Allocate& allocate)
    : work_(std::move(work)) {
  if (threads <= 1) return;
  const char* cause = nullptr;
  try {
    start(static_cast<std::size_t>(threads), allocate);
  } catch (const std::bad_alloc&) {
    cause = "there is not enough memory for more";
  } catch (const std::system_error&) {
    cause = "the system's limit on memory or on threads allows no more";
  }
  released_ = true;
  released_.notify_all();
  if (cause != nullptr) {
    shortfall_ = "using " + std::to_string(helpers_.size() + 1) + " of " + std::to_string(threads) +
                 " threads: " + cause;
  }
}

void HelperThreads::start(std::size_t threads, const Allocate& allocate) {
  const Reservation headroom(headroom_bytes);
  const std::uint64_t available = free_memory().value_or(std::numeric_limits<std::uint64_t>::max());
  std::uint64_t needed = headroom_bytes;
  helpers_.reserve(threads - 1);
  for (std::size_t helper = 1; helper < threads; ++helper) {
    needed += stack_bytes_used;
    if (needed > available) throw std::bad_alloc();
    if (allocate) needed += allocate(helper);
    helpers_.emplace_back([this, helper] { run(helper); });
  }
}

void HelperThreads::run(std::size_t helper) const {
  released_.wait(false);  // Wait until `start` has freed the headroom.
  try {
    work_(helper);
  } catch (const std::bad_alloc&) {
    return;
  }
}

}  // namespace ajeeb::system
