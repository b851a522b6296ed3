#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/search/checkers_players.hpp"
#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// A value of the `Evaluator` option, and the parts that it stands for.
struct Opponent {
  std::string_view name;
  std::unique_ptr<Searcher> (*make)();
  const CheckersPlayer* checkers = nullptr;  ///< Null if it plays only chess.
  bool ends_by_itself = false;               ///< Even with no limit.
};

/// The default comes first.
[[nodiscard]] std::span<const Opponent> opponents();
/// `name` must be one of theirs.
[[nodiscard]] const Opponent& opponent_named(std::string_view name);

}  // namespace ajeeb::search
