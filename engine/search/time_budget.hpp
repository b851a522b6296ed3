#pragma once

#include "engine/search/limits.hpp"

namespace ajeeb::search {

struct TimeBudget {
  Milliseconds soft = Milliseconds::max();  ///< Begin no new iteration after this.
  Milliseconds hard = Milliseconds::max();  ///< Break off the search at this.
};

[[nodiscard]] TimeBudget plan_time(const Limits& limits);

}  // namespace ajeeb::search
