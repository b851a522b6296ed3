#pragma once

#include <map>

#include "engine/hidden/odds.hpp"
#include "engine/search/searcher.hpp"
#include "engine/search/tree/thread_pool.hpp"

namespace ajeeb::search {

/// Plays hidden-value chess by the odds. In orthodox chess the context has no view, so the player
/// acts as its own referee: it deals the values and obeys the `refused` rule.
class HiddenPlayer final : public Searcher {
 public:
  std::vector<Line> search(const ChessSearchContext& context) override;
  eval::Terms explain(const ChessSearchContext& context) override;

 private:
  std::vector<Line> search_by_odds(const hidden::View& view, const hidden::Odds& odds,
                                   const ChessSearchContext& context);
  std::vector<Line> search_as_own_referee(const ChessSearchContext& context);
  /// Deals anew if the seed or the game's start has changed.
  void prepare_deal(const ChessSearchContext& context);
  [[nodiscard]] hidden::View view_of(const chess::Game& game) const;

  ThreadPool threads_;
  const std::uint64_t fresh_seed_ = chess::Rng::fresh_seed();
  // Only the referee's code reads the deal. The search is given only a View.
  hidden::Values deal_{};
  /// Refused captures by position, since a GUI's move list does not show them.
  std::multimap<chess::Key, hidden::Duel> refusals_;
};

}  // namespace ajeeb::search
