#include "engine/search/transposition_table.hpp"

#include <algorithm>
#include <bit>

#include "engine/system/memory.hpp"

namespace ajeeb::search {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

/// A new entry replaces one that is up to this much deeper.
constexpr int replacement_slack = 3;
constexpr int generations = 64;
/// `hashfull` samples this many slots.
constexpr std::size_t least_slots = 1000;

struct PackedEntry {
  chess::Move move;
  std::int16_t score;
  std::int16_t evaluation;
  std::uint8_t depth;
  std::uint8_t generation_and_bound;

  [[nodiscard]] Bound bound() const { return static_cast<Bound>(generation_and_bound % 4); }
  [[nodiscard]] bool is_of(int generation) const {
    return bound() != Bound::none && generation_and_bound / 4 == generation;
  }
};

Score adjust_mate_score(Score score, int plies) {
  if (is_win(score)) return score + plies;
  if (is_loss(score)) return score - plies;
  return score;
}

}  // namespace

TranspositionTable::TranspositionTable(std::size_t megabytes) : slots_(slots_in(megabytes)) {}

void TranspositionTable::resize(std::size_t megabytes) {
  const std::size_t count = slots_in(megabytes);
  const std::size_t old_count = slots_.size();
  // The old table goes first, since there may be room for either and not for both.
  if (old_count > least_slots) slots_ = decltype(slots_)(least_slots);
  try {
    if (count > old_count && !system::has_room_for(count * sizeof(Slot))) throw std::bad_alloc();
    slots_ = decltype(slots_)(count);
  } catch (const std::bad_alloc&) {
    slots_ = decltype(slots_)(old_count);
    throw;
  }
}

void TranspositionTable::clear() {
  for (Slot& slot : slots_) {
    slot.entry.store(0, relaxed);
    slot.key_xor_entry.store(0, relaxed);
  }
  generation_ = 0;
}

void TranspositionTable::begin_search() {
  generation_ = static_cast<std::uint8_t>((generation_ + 1) % generations);
}

std::optional<TTEntry> TranspositionTable::probe(chess::Key key, int ply) const {
  const Slot& slot = slots_[index_of(key)];
  const std::uint64_t bits = slot.entry.load(relaxed);
  const auto entry = std::bit_cast<PackedEntry>(bits);
  if ((slot.key_xor_entry.load(relaxed) ^ bits) != key || entry.bound() == Bound::none)
    return std::nullopt;
  return TTEntry{entry.move, adjust_mate_score(entry.score, -ply), entry.depth, entry.bound(),
                 entry.evaluation};
}

void TranspositionTable::store(chess::Key key, int ply, const TTEntry& entry) {
  Slot& slot = slots_[index_of(key)];
  const std::uint64_t old_bits = slot.entry.load(relaxed);
  const auto old = std::bit_cast<PackedEntry>(old_bits);
  const bool same_position = (slot.key_xor_entry.load(relaxed) ^ old_bits) == key;
  if ((same_position || old.is_of(generation_)) && entry.bound != Bound::exact &&
      old.depth > entry.depth + replacement_slack)
    return;

  const auto bits = std::bit_cast<std::uint64_t>(PackedEntry{
      same_position && entry.move == chess::Move::none() ? old.move : entry.move,
      static_cast<std::int16_t>(adjust_mate_score(entry.score, ply)),
      static_cast<std::int16_t>(entry.evaluation), static_cast<std::uint8_t>(entry.depth),
      static_cast<std::uint8_t>(generation_ * 4 + static_cast<int>(entry.bound))});
  slot.entry.store(bits, relaxed);
  slot.key_xor_entry.store(key ^ bits, relaxed);
}

int TranspositionTable::hashfull() const {
  return static_cast<int>(
      std::count_if(slots_.begin(), slots_.begin() + least_slots, [&](const Slot& slot) {
        return std::bit_cast<PackedEntry>(slot.entry.load(relaxed)).is_of(generation_);
      }));
}

}  // namespace ajeeb::search
