#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/chess/move.hpp"

namespace ajeeb::search {

/// Gives moves in the order of their priorities. Most nodes cut off after a move or two, so it
/// selects each in turn and never sorts.
// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): an entry is set before it is read.
class MoveQueue {
 public:
  /// Priorities must be smaller than this in size. Their last two bits are dropped.
  static constexpr int priority_limit = 1 << 17;

  /// `fill(add)` calls `add(move, priority)` for each move. The earlier moves are forgotten.
  template <class Fill>
  void assign(Fill fill) {
    Entry* end = entries_.data();
    fill([&end](chess::Move move, int priority) {
      *end++ = static_cast<Entry>(priority + priority_limit) >> 2 << 16 |
               std::bit_cast<std::uint16_t>(move);
    });
    std::fill_n(end, lanes, 0);
    size_ = left_ = static_cast<std::size_t>(end - entries_.data());
    last_ = ~Entry{0};
  }

  /// Returns `Move::none()` at the end.
  chess::Move pop() {
    if (left_ == 0) return chess::Move::none();
    --left_;
    // The entries below the last one wrap around, and so come out above those already given. So no
    // entry has to be removed, and SIMD can compare many at once.
    Lanes greatest{};
    for (std::size_t i = 0; i < size_; i += lanes) {
      Lanes some;
      std::memcpy(&some, &entries_[i], sizeof some);
      some -= last_;
      greatest = some > greatest ? some : greatest;
    }
    Entry best = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) best = std::max(best, greatest[lane]);
    last_ += best;
    return std::bit_cast<chess::Move>(static_cast<std::uint16_t>(last_));
  }

 private:
  /// The priority is in the high half, and the move in the low half.
  using Entry = std::uint32_t;
  static constexpr std::size_t lanes = 8;
  using Lanes = Entry __attribute__((vector_size(lanes * sizeof(Entry))));

  std::size_t size_ = 0;
  std::size_t left_ = 0;
  Entry last_ = 0;
  std::array<Entry, chess::MoveList::capacity + lanes> entries_;
};

}  // namespace ajeeb::search
