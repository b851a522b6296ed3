// Least squares, by Eigen. It is slow to compile, so only least_squares.cpp includes it.
#pragma once

#include <functional>
#include <vector>

namespace ajeeb::calibration {

using Numbers = std::vector<double>;

/// The weights with which the columns of `rows` come nearest to `values`.
[[nodiscard]] Numbers solve_linear(const std::vector<Numbers>& rows, const Numbers& values);

/// The parameters near `start` whose residuals have the least sum of squares, by the
/// Levenberg-Marquardt method. There must be at least as many residuals as parameters.
[[nodiscard]] Numbers minimise(const Numbers& start,
                               const std::function<Numbers(const Numbers&)>& residuals);

}  // namespace ajeeb::calibration
