#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/chess/zobrist.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

enum class Bound : std::uint8_t { none, upper, lower, exact };

/// What a search found out about one position.
struct Finding {
  chess::Move move;
  Score score;
  int depth;
  Bound bound;

  /// Whether a search to `wanted_depth` would tell nothing more about this window.
  [[nodiscard]] bool settles(int wanted_depth, Score alpha, Score beta) const {
    return depth >= wanted_depth &&
           (bound == Bound::exact || (bound == Bound::lower && score >= beta) ||
            (bound == Bound::upper && score <= alpha));
  }
};

/// Findings by position. `ply` is the position's distance from the root: mate scores are stored as
/// distances from the position, so that they stay true wherever it is met again.
class TranspositionTable {
 public:
  explicit TranspositionTable(std::size_t megabytes) { resize(megabytes); }

  /// Throws std::bad_alloc, and is then unchanged.
  void resize(std::size_t megabytes);
  void clear();
  /// Makes what is stored so far the first to be replaced.
  void begin_search() { ++generation_; }

  [[nodiscard]] std::optional<Finding> probe(chess::Key key, int ply) const;
  void store(chess::Key key, int ply, const Finding& finding);

  /// How much the present search has filled, in thousandths.
  [[nodiscard]] int fullness() const;

 private:
  struct Entry {
    chess::Key key = 0;
    chess::Move move = chess::Move::none();
    std::int16_t score = 0;
    std::uint8_t depth = 0;
    Bound bound = Bound::none;
    std::uint8_t generation = 0;
  };

  [[nodiscard]] std::size_t slot(chess::Key key) const {
    return static_cast<std::size_t>((key >> 32) * entries_.size() >> 32);
  }

  std::vector<Entry> entries_;
  std::uint8_t generation_ = 0;
};

}  // namespace ajeeb::search
