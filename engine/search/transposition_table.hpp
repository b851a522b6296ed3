#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/chess/move.hpp"
#include "engine/chess/zobrist.hpp"
#include "engine/search/huge_pages.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

enum class Bound : std::uint8_t { none, upper, lower, exact };

/// What a search found out about one position.
struct Finding {
  chess::Move move = chess::Move::none();
  Score score = no_score;
  int depth = 0;
  Bound bound = Bound::none;
  Score evaluation = no_score;

  /// Whether the true score lies on the same side of `other` as this one.
  [[nodiscard]] bool overrules(Score other) const {
    return bound != (score > other ? Bound::upper : Bound::lower);
  }

  /// Whether a search to `wanted_depth` would tell nothing more about this window.
  [[nodiscard]] bool settles(int wanted_depth, Score alpha, Score beta) const {
    return depth >= wanted_depth &&
           (bound == Bound::exact || (bound == Bound::lower && score >= beta) ||
            (bound == Bound::upper && score <= alpha));
  }
};

/// Findings by position, shared by all threads without a lock. `ply` is the position's distance
/// from the root: mate scores are stored as distances from the position, so that they stay true
/// wherever it is met again.
class TranspositionTable {
 public:
  explicit TranspositionTable(std::size_t megabytes);

  // These three are for when no search runs.
  /// Empties it. Throws std::bad_alloc, and then keeps its size.
  void resize(std::size_t megabytes);
  void clear();
  /// Makes what is stored so far the first to be replaced.
  void begin_search();

  void prefetch(chess::Key key) const { __builtin_prefetch(&slots_[index_of(key)]); }
  [[nodiscard]] std::optional<Finding> probe(chess::Key key, int ply) const;
  void store(chess::Key key, int ply, const Finding& finding);

  /// How much the present search has filled, in thousandths.
  [[nodiscard]] int fullness() const;

 private:
  /// If two threads write at once, the words do not match, and so the slot matches no key.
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

  std::vector<Slot, HugePages<Slot>> slots_;
  std::uint8_t generation_ = 0;
};

}  // namespace ajeeb::search
