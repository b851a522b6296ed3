#include "engine/search/transposition_table.hpp"

#include <algorithm>

namespace ajeeb::search {
namespace {

/// A finding this much shallower than the one in its slot still replaces it, for being newer.
constexpr int replacement_slack = 3;

Score with_mate_nearer(Score score, int plies) {
  if (is_win(score)) return score + plies;
  if (is_loss(score)) return score - plies;
  return score;
}

}  // namespace

void TranspositionTable::resize(std::size_t megabytes) {
  entries_ = std::vector<Entry>(megabytes * ((std::size_t{1} << 20) / sizeof(Entry)));
}

void TranspositionTable::clear() {
  std::fill(entries_.begin(), entries_.end(), Entry{});
  generation_ = 0;
}

std::optional<Finding> TranspositionTable::probe(chess::Key key, int ply) const {
  const Entry& entry = entries_[slot(key)];
  if (entry.key != key || entry.bound == Bound::none) return std::nullopt;
  return Finding{entry.move, with_mate_nearer(entry.score, -ply), entry.depth, entry.bound};
}

void TranspositionTable::store(chess::Key key, int ply, const Finding& finding) {
  Entry& entry = entries_[slot(key)];
  if (entry.generation == generation_ && entry.depth > finding.depth + replacement_slack) return;

  if (entry.key != key || finding.move != chess::Move::none()) entry.move = finding.move;
  entry.key = key;
  entry.score = static_cast<std::int16_t>(with_mate_nearer(finding.score, ply));
  entry.depth = static_cast<std::uint8_t>(finding.depth);
  entry.bound = finding.bound;
  entry.generation = generation_;
}

int TranspositionTable::fullness() const {
  return static_cast<int>(
      std::count_if(entries_.begin(), entries_.begin() + 1000, [&](const Entry& entry) {
        return entry.bound != Bound::none && entry.generation == generation_;
      }));
}

}  // namespace ajeeb::search
