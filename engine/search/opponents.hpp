#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// A value of the `Evaluator` option, and the parts that it stands for.
struct Opponent {
  std::string_view name;
  std::unique_ptr<Searcher> (*make)();
};

/// The default comes first.
[[nodiscard]] std::span<const Opponent> opponents();

}  // namespace ajeeb::search
