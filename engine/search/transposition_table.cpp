#include "engine/search/transposition_table.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <memory>

#include "engine/system/memory.hpp"

namespace ajeeb::search {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

/// A new entry replaces one for the same position that is up to this much deeper.
constexpr int replacement_slack = 3;
/// In a full bucket the shallowest entry goes, and each search since it was stored counts as so
/// many plies less.
constexpr int plies_lost_in_a_generation = 4;
constexpr unsigned generations = 32;
/// `hashfull` samples this many buckets, which hold a thousand entries.
constexpr std::size_t least_buckets = 200;

struct PackedEntry {
  chess::Move move;
  std::int16_t score;
  std::int16_t evaluation;
  std::uint8_t depth_plus_one;  ///< 0 in an empty slot.
  std::uint8_t flags;           ///< From the top: 5 bits of generation, the PV flag, and the bound.

  [[nodiscard]] Bound bound() const { return static_cast<Bound>(flags & 3); }
  [[nodiscard]] bool was_pv() const { return (flags & 4) != 0; }
  [[nodiscard]] int age(unsigned generation) const {
    return static_cast<int>((generation - flags / 8U) % generations);
  }
};

std::uint32_t check_for(chess::Key key, std::uint64_t entry) {
  return static_cast<std::uint32_t>(key ^ entry ^ entry >> 32);
}

Score adjust_mate_score(Score score, int plies) {
  if (is_win(score)) return score + plies;
  if (is_loss(score) && score != no_score) return score - plies;
  return score;
}

}  // namespace

TranspositionTable::TranspositionTable(std::size_t megabytes) : buckets_(megabytes << 20) {}

void TranspositionTable::resize(std::size_t megabytes) {
  const std::size_t new_bytes = megabytes << 20;
  const std::size_t old_bytes = bytes();
  // The old table goes first, since there may be room for either and not for both.
  buckets_ = decltype(buckets_)(least_buckets * sizeof(Bucket));
  try {
    if (new_bytes > old_bytes && !system::has_room_for(new_bytes)) throw std::bad_alloc();
    buckets_ = decltype(buckets_)(new_bytes);
  } catch (const std::bad_alloc&) {
    buckets_ = decltype(buckets_)(old_bytes);
    throw;
  }
}

void TranspositionTable::clear() {
  std::ranges::uninitialized_value_construct(buckets_.all());
  generation_ = 0;
}

void TranspositionTable::begin_search() {
  generation_ = static_cast<std::uint8_t>((generation_ + 1U) % generations);
}

std::optional<TTEntry> TranspositionTable::probe(chess::Key key, int ply) const {
  const Bucket& bucket = buckets_[key];
  // The loop has no branch, since which slot matches cannot be predicted.
  std::uint64_t found = 0;
  for (std::size_t slot = 0; slot < Bucket::size; ++slot) {
    const std::uint64_t bits = bucket.entries[slot].load(relaxed);
    found = bucket.checks[slot].load(relaxed) == check_for(key, bits) ? bits : found;
  }
  if (found == 0) return std::nullopt;
  const auto entry = std::bit_cast<PackedEntry>(found);
  return TTEntry{entry.move,
                 adjust_mate_score(entry.score, -ply),
                 entry.depth_plus_one - 1,
                 entry.bound(),
                 entry.evaluation,
                 entry.was_pv()};
}

void TranspositionTable::store(chess::Key key, int ply, const TTEntry& entry) {
  Bucket& bucket = buckets_[key];
  chess::Move move = entry.move;
  int cheapest = std::numeric_limits<int>::max();  // Its worth, and in the last 3 bits its slot.
  for (std::size_t slot = 0; slot < Bucket::size; ++slot) {
    const std::uint64_t bits = bucket.entries[slot].load(relaxed);
    const auto old = std::bit_cast<PackedEntry>(bits);
    if (bucket.checks[slot].load(relaxed) == check_for(key, bits)) {
      if (entry.bound != Bound::exact && old.age(generation_) == 0 &&
          old.depth_plus_one - 1 > entry.depth + replacement_slack)
        return;
      if (move == chess::Move::none()) move = old.move;
      cheapest = static_cast<int>(slot);
      break;
    }
    const int worth =
        bits == 0 ? -1000 : old.depth_plus_one - plies_lost_in_a_generation * old.age(generation_);
    cheapest = std::min(cheapest, 8 * worth + static_cast<int>(slot));
  }

  const auto bits = std::bit_cast<std::uint64_t>(PackedEntry{
      move, static_cast<std::int16_t>(adjust_mate_score(entry.score, ply)),
      static_cast<std::int16_t>(entry.evaluation), static_cast<std::uint8_t>(entry.depth + 1),
      static_cast<std::uint8_t>(generation_ * 8 + (entry.was_pv ? 4 : 0) +
                                static_cast<int>(entry.bound))});
  const auto slot = static_cast<std::size_t>(cheapest & 7);
  bucket.entries[slot].store(bits, relaxed);
  bucket.checks[slot].store(check_for(key, bits), relaxed);
}

int TranspositionTable::hashfull() const {
  int count = 0;
  for (const Bucket& bucket : buckets_.all().first(least_buckets)) {
    for (const auto& slot : bucket.entries) {
      const auto entry = std::bit_cast<PackedEntry>(slot.load(relaxed));
      count += entry.depth_plus_one != 0 && entry.age(generation_) == 0 ? 1 : 0;
    }
  }
  return count;
}

}  // namespace ajeeb::search
