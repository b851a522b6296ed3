#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/players/checkers_players.hpp"
#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// A value of the `Evaluator` option, and the searchers that it selects.
struct Opponent {
  std::string_view name;
  std::unique_ptr<Searcher> (*make)();
  const CheckersPlayer* checkers = nullptr;  ///< Null if it plays only chess.
  bool ends_by_itself = false;               ///< Whether a search with no limit ends.
};

template <class ConcreteSearcher>
std::unique_ptr<Searcher> make() {
  return std::make_unique<ConcreteSearcher>();
}

/// The table of evaluators. The default comes first.
[[nodiscard]] std::span<const Opponent> opponents();
/// `name` must be in the table.
[[nodiscard]] const Opponent& opponent_named(std::string_view name);

}  // namespace ajeeb::search
