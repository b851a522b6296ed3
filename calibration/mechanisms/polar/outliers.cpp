#include "calibration/mechanisms/polar/outliers.hpp"

#include <algorithm>
#include <cmath>

#include "calibration/fit/fit.hpp"
#include "calibration/mechanisms/polar/polar_model.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;

// Each angle has two estimates: one from the neighbouring squares, and one from the polar model. A
// correct angle can be up to five degrees from the first. The second is closer, but suits only arms
// that turn about one foot. So an angle is an outlier if it is very far from one estimate, and
// fairly far from the other.
constexpr Degrees sure_by_neighbours = 8;
constexpr Degrees suspect_by_neighbours = 4;
constexpr Degrees sure_by_model = 5.5;
constexpr Degrees suspect_by_model = 2;

/// A longer list would not help the person.
constexpr std::size_t most_outliers = 12;

/// Each rectangle of squares with a corner here gives an estimate from its other three corners. A
/// wrong neighbour spoils only some of them, so their median is used.
Degrees by_neighbours(const SquarePoses& table, Square square, Joint joint) {
  const auto at = [&](int file, int rank) { return table[chess::make_square(file, rank)][joint]; };
  const int file = file_of(square);
  const int rank = rank_of(square);
  std::array<Degrees, 12> estimates{};
  std::size_t count = 0;
  for (const int files : {-2, -1, 1, 2}) {
    for (const int ranks : {-2, -1, 1, 2}) {
      if (std::abs(files * ranks) > 2 || !chess::on_board(file + files, rank + ranks)) continue;
      estimates.at(count++) =
          at(file + files, rank) + at(file, rank + ranks) - at(file + files, rank + ranks);
    }
  }
  std::sort(estimates.data(), estimates.data() + count);
  return (estimates.at((count - 1) / 2) + estimates.at(count / 2)) / 2;
}

Degrees off_neighbours(const SquarePoses& table, Square square, Joint joint) {
  return std::abs(table[square][joint] - by_neighbours(table, square, joint));
}

/// A wrong square also spoils its neighbours' estimates. So the model is fitted without any of the
/// suspects, and the one that is farthest from it is blamed.
std::optional<Outlier> worst_outlier(const SquarePoses& table) {
  Bitboard suspects;
  for (const Square square : chess::all_squares) {
    for (const Joint joint : polar_joints) {
      if (off_neighbours(table, square, joint) > suspect_by_neighbours)
        suspects |= Bitboard(square);
    }
  }
  if (suspects.empty()) return std::nullopt;
  const SquarePoses model =
      predict(table, covers_each_quarter(~suspects) ? ~suspects : chess::all_squares);

  std::optional<Outlier> worst;
  Degrees farthest = 0;
  for (const Square square : suspects) {
    for (const Joint joint : polar_joints) {
      const Degrees off_model = std::abs(table[square][joint] - model[square][joint]);
      const Degrees off = off_neighbours(table, square, joint);
      const bool wrong = (off > sure_by_neighbours && off_model > suspect_by_model) ||
                         (off > suspect_by_neighbours && off_model > sure_by_model);
      if (!wrong || off_model <= farthest) continue;
      farthest = off_model;
      worst = {square, joint, model[square][joint]};
    }
  }
  return worst;
}

std::vector<Outlier> outliers_of_whole(SquarePoses table) {
  std::vector<Outlier> outliers;
  while (outliers.size() < most_outliers) {
    const std::optional<Outlier> outlier = worst_outlier(table);
    if (!outlier) break;
    table[outlier->square][outlier->joint] = outlier->expected;
    outliers.push_back(*outlier);
  }
  return outliers;
}

Outlier farthest_joint(const SquarePoses& table, const SquarePoses& model, Square square) {
  const auto off = [&](Joint joint) {
    return std::abs(table[square][joint] - model[square][joint]);
  };
  const Joint joint = std::ranges::max(polar_joints, {}, off);
  return {square, joint, model[square][joint]};
}

/// One wrong square among few distorts the whole fit. This finds the square without which the
/// others agree.
std::optional<Outlier> odd_one_out(const SquarePoses& table, Bitboard taught) {
  std::optional<Outlier> odd;
  Degrees closest = suspect_by_neighbours;
  for (const Square square : taught) {
    const Bitboard others = taught ^ Bitboard(square);
    if (!covers_each_quarter(others)) continue;
    const SquarePoses model = predict(table, others);
    const auto off_model = [&](Square which) {
      const Outlier farthest = farthest_joint(table, model, which);
      return std::abs(table[which][farthest.joint] - farthest.expected);
    };
    Degrees worst = 0;
    for (const Square other : others) worst = std::max(worst, off_model(other));
    if (worst >= closest || off_model(square) <= sure_by_model) continue;
    closest = worst;
    odd = farthest_joint(table, model, square);
  }
  return odd;
}

}  // namespace

std::vector<Outlier> find_outliers(const SquarePoses& table, Bitboard known, Bitboard taught) {
  constexpr int few_known_squares = 16;
  if (!covers_each_quarter(known)) return {};
  SquarePoses whole = table;
  if (known != chess::all_squares) {
    const SquarePoses fitted = predict(table, known);
    for (const Square square : ~known) whole[square] = fitted[square];
  }
  std::vector<Outlier> outliers = outliers_of_whole(whole);
  std::erase_if(outliers, [&](const Outlier& outlier) { return !known.contains(outlier.square); });
  if (outliers.size() > 1 && taught.count() <= few_known_squares) {
    if (const auto odd = odd_one_out(table, taught)) return {*odd};
  }
  return outliers;
}

}  // namespace ajeeb::calibration
