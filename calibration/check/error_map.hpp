// The map of errors, which shows how far each square is from the fitted model.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "calibration/mechanism.hpp"

namespace ajeeb::calibration {

struct ErrorMap {
  struct Entry {
    /// The error in each joint or direction. Empty if the square has no pose or there is no model.
    std::vector<std::pair<std::string_view, double>> errors;
    std::string_view fault;  ///< The kind of problem that the square has, if any.
    bool unverified = false;

    [[nodiscard]] double worst() const;
  };

  chess::BySquare<Entry> squares;
  // As in `SquareErrors`.
  std::string_view unit;
  double large = 0;
};

[[nodiscard]] ErrorMap map_errors(const Draft& draft, const std::vector<Problem>& problems);

/// The same map as an SVG picture.
[[nodiscard]] std::string draw_map(const Draft& draft, const std::vector<Problem>& problems);

}  // namespace ajeeb::calibration
