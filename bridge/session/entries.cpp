#include "bridge/session/entries.hpp"

#include <algorithm>

#include "engine/chess/fen.hpp"

namespace ajeeb::session {

std::vector<Entry> entries_after(const games::Game& game, std::size_t skipped) {
  std::vector<Entry> entries;
  for (const games::ScoreSheet::Entry& entry : game.display().score_sheet_after(skipped).entries) {
    entries.push_back({entry.number, entry.side, entry.description, entry.failure, entry.report(),
                       chess::to_fen(game.snapshot(entry.plies).layout)});
  }
  return entries;
}

std::size_t count_common(const Entries& first, const Entries& second) {
  const auto are_same = [](const SharedEntry& a, const SharedEntry& b) {
    return a == b || *a == *b;
  };
  return static_cast<std::size_t>(std::ranges::mismatch(first, second, are_same).in1 -
                                  first.begin());
}

const Entries& EntryCache::of(const games::Game& game) {
  games::GameRecord record = game.record();
  if (record.kind != record_.kind || record.start != record_.start || record.tags != record_.tags)
    record_.moves.clear();
  entries_.resize(static_cast<std::size_t>(std::ranges::mismatch(record.moves, record_.moves).in1 -
                                           record.moves.begin()));
  for (Entry& entry : entries_after(game, entries_.size()))
    entries_.push_back(std::make_shared<const Entry>(std::move(entry)));
  record_ = std::move(record);
  return entries_;
}

}  // namespace ajeeb::session
