// A game to step through, and its review, as web/page/review.js reads them.
#pragma once

#include "bridge/review/review.hpp"

namespace ajeeb::web {

/// Each is JSON.
[[nodiscard]] std::string describe_study(const games::Game& game);
[[nodiscard]] std::string describe_progress(double share);
[[nodiscard]] std::string describe_review(const games::Game& game, const review::Review& review);

}  // namespace ajeeb::web
