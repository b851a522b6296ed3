// The map of errors: how far each square is from the fitted model.
#pragma once

#include "calibration/check/check.hpp"

namespace ajeeb::calibration {

struct ErrorMap {
  struct Entry {
    /// By the name of each joint or direction. It is empty without a pose, or without a model.
    std::vector<std::pair<std::string_view, double>> errors;
    std::string_view fault;
    bool unverified = false;

    [[nodiscard]] double worst() const;
  };

  chess::BySquare<Entry> squares;
  std::string_view unit;  ///< "degrees" or "millimetres".
  double large = 0;       ///< An error that is likely to miss a piece.
};

[[nodiscard]] ErrorMap map_errors(const Draft& draft, const std::vector<Problem>& problems);

/// That map as SVG.
[[nodiscard]] std::string draw_map(const Draft& draft, const std::vector<Problem>& problems);

}  // namespace ajeeb::calibration
