#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "engine/chess/move.hpp"
#include "engine/chess/zobrist.hpp"
#include "engine/search/score.hpp"
#include "engine/system/hash_buckets.hpp"

namespace ajeeb::search {

enum class Bound : std::uint8_t { none, upper, lower, exact };

/// What the transposition table (TT) stores about one position.
struct TTEntry {
  chess::Move move = chess::Move::none();
  Score score = no_score;
  int depth = 0;
  Bound bound = Bound::none;  ///< With none, the entry has only an evaluation.
  Score evaluation = no_score;
  bool was_pv = false;

  /// Whether the bound makes `score` a better estimate than `other`.
  [[nodiscard]] bool refines(Score other) const {
    return bound != Bound::none && bound != (score > other ? Bound::upper : Bound::lower);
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

  void prefetch(chess::Key key) const { buckets_.prefetch(key); }
  [[nodiscard]] std::optional<TTEntry> probe(chess::Key key, int ply) const;
  void store(chess::Key key, int ply, const TTEntry& entry);

  [[nodiscard]] std::size_t bytes() const { return buckets_.all().size_bytes(); }
  /// How much the present search has filled, in thousandths.
  [[nodiscard]] int hashfull() const;

 private:
  /// One cache line. Lockless hashing: a check is the low half of the key, mixed with its entry. So
  /// if two threads write at once, the two disagree and match no key.
  struct alignas(64) Bucket {
    static constexpr std::size_t size = 5;
    std::array<std::atomic<std::uint64_t>, size> entries;
    std::array<std::atomic<std::uint32_t>, size> checks;
  };

  system::HashBuckets<Bucket> buckets_;
  std::uint8_t generation_ = 0;
};

}  // namespace ajeeb::search
