#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace ajeeb::system {

/// Calls `work(index)` for each index below `count`, on up to `threads` threads. After an exception
/// no more calls begin, and it is thrown again here.
template <class Work>
void parallel_for(std::size_t count, int threads, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(count, static_cast<std::size_t>(threads)))
    helpers.push_back(std::async(std::launch::async, take_turns));
  take_turns();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace ajeeb::system
