#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/chess/move.hpp"
#include "engine/chess/zobrist.hpp"
#include "engine/search/score.hpp"
#include "engine/system/huge_pages.hpp"

namespace ajeeb::search {

enum class Bound : std::uint8_t { none, upper, lower, exact };

/// What the transposition table (TT) stores about one position.
struct TTEntry {
  chess::Move move = chess::Move::none();
  Score score = no_score;
  int depth = 0;
  Bound bound = Bound::none;
  Score evaluation = no_score;

  /// Whether the bound makes `score` a better estimate than `other`.
  [[nodiscard]] bool refines(Score other) const {
    return bound != (score > other ? Bound::upper : Bound::lower);
  }

  /// Whether this entry can stand in for a search of this window to `wanted_depth`.
  [[nodiscard]] bool allows_cutoff(int wanted_depth, Score alpha, Score beta) const {
    return depth >= wanted_depth &&
           (bound == Bound::exact || (bound == Bound::lower && score >= beta) ||
            (bound == Bound::upper && score <= alpha));
  }
};

/// The transposition table (TT), which all threads share without a lock. `ply` is the position's
/// distance from the root: mate scores are stored as distances from the position, so that they stay
/// true wherever it is met again.
class TranspositionTable {
 public:
  explicit TranspositionTable(std::size_t megabytes);

  // Call the next three only while no search runs.
  /// Also empties the table. Throws std::bad_alloc, and then keeps the old size.
  void resize(std::size_t megabytes);
  void clear();
  /// Starts a new generation, so that older entries are replaced first.
  void begin_search();

  void prefetch(chess::Key key) const { __builtin_prefetch(&slots_[index_of(key)]); }
  [[nodiscard]] std::optional<TTEntry> probe(chess::Key key, int ply) const;
  void store(chess::Key key, int ply, const TTEntry& entry);

  /// How much the present search has filled, in thousandths.
  [[nodiscard]] int hashfull() const;

 private:
  /// Lockless hashing: if two threads write at once, the two words disagree and the slot matches no
  /// key.
  struct Slot {
    std::atomic<std::uint64_t> entry;
    std::atomic<std::uint64_t> key_xor_entry;
  };

  static std::size_t slots_in(std::size_t megabytes) {
    return megabytes * ((std::size_t{1} << 20) / sizeof(Slot));
  }
  [[nodiscard]] std::size_t index_of(chess::Key key) const {
    return static_cast<std::size_t>((key >> 32) * slots_.size() >> 32);
  }

  std::vector<Slot, system::HugePages<Slot>> slots_;
  std::uint8_t generation_ = 0;
};

}  // namespace ajeeb::search
