#pragma once

#include <map>

#include "engine/hidden/odds.hpp"
#include "engine/search/searcher.hpp"
#include "engine/search/team.hpp"

namespace ajeeb::search {

/// Plays hidden-value chess by the odds. Where the game is orthodox chess, so that the task has no
/// view, it is its own referee: it deals, and holds itself to the `refused` rule.
class HiddenPlayer final : public Searcher {
 public:
  std::vector<Line> search(const Task& task) override;
  eval::Terms explain(const Task& task) override;

 private:
  std::vector<Line> search_by_odds(const hidden::View& view, const hidden::Odds& odds,
                                   const Task& task);
  std::vector<Line> search_as_own_referee(const Task& task);
  /// Deals anew if the seed or the game's start has changed.
  void prepare_deal(const Task& task);
  [[nodiscard]] hidden::View view_of(const chess::Game& game) const;

  Team team_;
  const std::uint64_t fresh_seed_ = chess::Dice::fresh_seed();
  // The referee's. The search is given only a View.
  hidden::Values deal_{};
  /// By the position where they came, since a GUI's move list has no trace of them.
  std::multimap<chess::Key, hidden::Duel> refusals_;
};

}  // namespace ajeeb::search
