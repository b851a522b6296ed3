#pragma once

#include <cstdint>
#include <iterator>
#include <random>
#include <utility>

namespace ajeeb::chess {

/// A random number generator. A seed gives the same choices with every standard library, which
/// std::shuffle and the standard distributions do not promise.
class Rng {
 public:
  explicit Rng(std::uint64_t seed) : generator_(seed) {}

  /// Draws a seed from the system. It is never 0.
  static std::uint64_t fresh_seed() {
    std::random_device entropy;
    return std::uniform_int_distribution<std::uint64_t>(1)(entropy);
  }

  std::uint64_t bits() { return generator_(); }
  /// A number from 0 to `limit` - 1. Keep `limit` small: the bias is `limit` in 2^32.
  std::size_t below(std::size_t limit) {
    return static_cast<std::size_t>((bits() >> 32) * limit >> 32);
  }

  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t left = std::size(range); left > 1; --left)
      std::swap(range[left - 1], range[below(left)]);
  }

 private:
  std::mt19937_64 generator_;
};

}  // namespace ajeeb::chess
