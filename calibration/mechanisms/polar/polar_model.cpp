#include "calibration/mechanisms/polar/polar_model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;
using Field = chess::BySquare<double>;

constexpr int usual_degree = 2;
constexpr int highest_degree = 4;
/// A model with more terms is used only if it fits this many times better. Otherwise it would just
/// follow the errors of teaching.
constexpr double gain_worth_a_term = 2.5;

/// The polynomial in `x` that is nearest to `y` on the `known` squares, by least squares. It is
/// summed from polynomials that are orthogonal on those squares, so there is no system to solve.
Field regress(const Field& x, const Field& y, Bitboard known, int degree) {
  constexpr double negligible = 1e-9;
  Field sum{};
  Field earlier{};
  Field term{};
  term.values.fill(1);
  for (double earlier_norm = 1; degree >= 0; --degree) {
    double norm = 0;
    double along_y = 0;
    double along_x = 0;
    for (const Square square : known) {
      norm += term[square] * term[square];
      along_y += term[square] * y[square];
      along_x += term[square] * term[square] * x[square];
    }
    if (norm < negligible) break;
    for (const Square square : chess::all_squares) {
      sum[square] += along_y / norm * term[square];
      const double next =
          (x[square] - along_x / norm) * term[square] - norm / earlier_norm * earlier[square];
      earlier[square] = term[square];
      term[square] = next;
    }
    earlier_norm = norm;
  }
  return sum;
}

/// The parameters that regression cannot find, so that they must be searched for.
struct Build {
  double direction = 0;  ///< Of the foot from the middle of the board, in radians.
  double log_distance = 0;
  /// How much farther than the farthest square the arm could stretch, as a share of that distance.
  /// An elbow turns ever faster as it straightens, which no polynomial follows.
  double log_slack = 0;
};
const double nearest_foot = std::log(4.0);
const double farthest_foot = std::log(400.0);
const double least_slack = std::log(0.002);
const double most_slack = std::log(20.0);

struct Fit {
  Build build;
  SquarePoses table{};
  double misfit = std::numeric_limits<double>::infinity();  ///< The sum of the squared errors.
};

class Fitter {
 public:
  Fitter(const SquarePoses& table, Bitboard known) : table_(table), known_(known) {}

  [[nodiscard]] Fit best() const {
    Fit best = refine(survey(), {usual_degree, false});
    Build build{best.build.direction, best.build.log_distance, std::log(0.1)};
    for (int degree = usual_degree; degree <= highest_degree && known_.count() > 2 * degree;
         ++degree) {
      const Fit finer = refine(build, {degree, true});
      build = finer.build;
      if (finer.misfit * gain_worth_a_term < best.misfit) best = finer;
    }
    return best;
  }

 private:
  struct Form {
    int degree;
    /// Whether the slack is fitted, and a joint may be a polynomial in the distance's logarithm.
    bool bent;
  };

  struct Curve {
    Field angles;
    double misfit;
  };

  [[nodiscard]] Curve curve(Joint joint, const Field& along, int degree) const {
    Field angles{};
    for (const Square square : known_) angles[square] = table_[square][joint];
    Curve fitted{regress(along, angles, known_, degree), 0};
    for (const Square square : known_)
      fitted.misfit += std::pow(fitted.angles[square] - angles[square], 2);
    return fitted;
  }

  [[nodiscard]] Fit fit_at(Build build, Form form) const {
    const double to_middle = std::exp(build.log_distance);
    const double cosine = std::cos(build.direction);
    const double sine = std::sin(build.direction);
    Field bearing{};
    Field distance{};
    for (const Square square : chess::all_squares) {
      const double x = file_of(square) - 3.5;
      const double y = rank_of(square) - 3.5;
      const double ahead = to_middle - x * cosine - y * sine;
      const double across = x * sine - y * cosine;
      bearing[square] = std::atan2(across, ahead);
      distance[square] = std::sqrt(across * across + ahead * ahead);
    }
    const double stretched = *std::max_element(distance.values.begin(), distance.values.end()) *
                             (1 + std::exp(build.log_slack));
    Field unfolding{};
    Field logarithm{};
    for (const Square square : chess::all_squares) {
      unfolding[square] = stretched * std::asin(distance[square] / stretched);
      if (form.bent) logarithm[square] = std::log(distance[square]);
    }

    Fit fit{.build = build, .misfit = 0};
    for (const Joint joint : polar_joints) {
      const bool turns = joint == base_joint;
      Curve best = turns ? curve(joint, bearing, 1) : curve(joint, unfolding, form.degree);
      if (form.bent && !turns) {
        if (const Curve other = curve(joint, logarithm, form.degree); other.misfit < best.misfit)
          best = other;
      }
      for (const Square square : chess::all_squares) fit.table[square][joint] = best.angles[square];
      fit.misfit += best.misfit;
    }
    return fit;
  }

  /// The starting point of the search: the best of a ring of places around the board.
  [[nodiscard]] Build survey() const {
    constexpr int directions = 16;
    Fit best;
    for (int i = 0; i < directions; ++i) {
      const Fit fit = fit_at({2 * std::numbers::pi * i / directions, std::log(8.0), most_slack},
                             {usual_degree, false});
      if (fit.misfit < best.misfit) best = fit;
    }
    return best.build;
  }

  /// Coordinate descent, with a step that is halved whenever it stops helping.
  [[nodiscard]] Fit refine(Build start, Form form) const {
    constexpr double finest_step = 0.001;
    constexpr int most_rounds = 200;
    Fit best = fit_at(start, form);
    double step = 0.25;
    for (int round = 0; round < most_rounds && step > finest_step; ++round) {
      const double before = best.misfit;
      const auto try_way = [&](double Build::*part, double by, double least, double most) {
        Build build = best.build;
        build.*part = std::clamp(build.*part + by, least, most);
        if (const Fit fit = fit_at(build, form); fit.misfit < best.misfit) best = fit;
      };
      for (const double by : {step, -step}) {
        try_way(&Build::direction, by, -std::numbers::pi, 3 * std::numbers::pi);
        try_way(&Build::log_distance, by, nearest_foot, farthest_foot);
        if (form.bent) try_way(&Build::log_slack, 8 * by, least_slack, most_slack);
      }
      if (best.misfit > 0.999 * before) step /= 2;
    }
    return best;
  }

  const SquarePoses& table_;
  Bitboard known_;
};

}  // namespace

SquarePoses predict(const SquarePoses& table, Bitboard known) {
  return Fitter(table, known).best().table;
}

std::pair<double, double> find_foot(const SquarePoses& table, Bitboard known) {
  const Build build = Fitter(table, known).best().build;
  const double to_middle = std::exp(build.log_distance);
  return {3.5 + to_middle * std::cos(build.direction), 3.5 + to_middle * std::sin(build.direction)};
}

}  // namespace ajeeb::calibration
