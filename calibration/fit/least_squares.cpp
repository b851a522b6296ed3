#include "calibration/fit/least_squares.hpp"

#include <Eigen/QR>
#include <unsupported/Eigen/NonLinearOptimization>

namespace ajeeb::calibration {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

VectorXd to_vector(const Numbers& numbers) {
  return VectorXd::Map(numbers.data(), static_cast<Index>(numbers.size()));
}

Numbers to_numbers(const VectorXd& vector) { return {vector.begin(), vector.end()}; }

/// Adapts a function that returns residuals to the interface of Eigen's solver.
struct Residuals {
  const std::function<Numbers(const Numbers&)>& of;
  Index count;

  [[nodiscard]] Index values() const { return count; }

  int operator()(const VectorXd& parameters, VectorXd& residuals) const {
    residuals = to_vector(of(to_numbers(parameters)));
    return 0;
  }

  // Eigen's numerical derivative scales its step by the parameter, so it fails near 0.
  int df(const VectorXd& parameters, MatrixXd& jacobian) const {
    constexpr double step = 1e-5;
    const VectorXd here = to_vector(of(to_numbers(parameters)));
    for (Index column = 0; column < parameters.size(); ++column) {
      VectorXd moved = parameters;
      moved[column] += step;
      jacobian.col(column) = (to_vector(of(to_numbers(moved))) - here) / step;
    }
    return 0;
  }
};

}  // namespace

Numbers solve_linear(const std::vector<Numbers>& rows, const Numbers& values) {
  MatrixXd matrix(rows.size(), rows.at(0).size());
  for (std::size_t row = 0; row < rows.size(); ++row)
    matrix.row(static_cast<Index>(row)) = to_vector(rows[row]);
  return to_numbers(matrix.colPivHouseholderQr().solve(to_vector(values)));
}

Numbers minimise(const Numbers& start, const std::function<Numbers(const Numbers&)>& residuals) {
  Residuals functor{residuals, static_cast<Index>(residuals(start).size())};
  Eigen::LevenbergMarquardt<Residuals> solver(functor);
  solver.parameters.ftol = 1e-5;
  solver.parameters.maxfev = 60;
  VectorXd parameters = to_vector(start);
  solver.minimize(parameters);
  return to_numbers(parameters);
}

}  // namespace ajeeb::calibration
