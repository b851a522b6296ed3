#include "calibration/mechanisms/polar/outliers.hpp"

#include <algorithm>
#include <cmath>

#include "calibration/mechanisms/polar/polar_model.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;

// A taught table is about a degree out at each square, and up to five from its neighbours'
// estimate. The model's is closer, but suits only arms that turn about one foot. So an angle is
// wrong if one of the two is sure of it, and the other suspects it.
constexpr Degrees sure_by_neighbours = 8;
constexpr Degrees suspect_by_neighbours = 4;
constexpr Degrees sure_by_model = 5.5;
constexpr Degrees suspect_by_model = 2;

/// Beyond so many, naming more would not help.
constexpr std::size_t most_outliers = 12;

/// Each rectangle of squares with a corner here gives an estimate from its other three corners. A
/// wrong neighbour spoils only some of them, so the median stands.
Degrees by_neighbours(const Table& table, Square square, Joint joint) {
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

Degrees off_neighbours(const Table& table, Square square, Joint joint) {
  return std::abs(table[square][joint] - by_neighbours(table, square, joint));
}

/// A wrong square pulls its neighbours' estimates too, so blame the one that is farthest from a
/// model which none of them has had a say in.
std::optional<Outlier> worst_outlier(const Table& table) {
  Bitboard suspects;
  for (const Square square : chess::all_squares) {
    for (const Joint joint : polar_joints) {
      if (off_neighbours(table, square, joint) > suspect_by_neighbours)
        suspects |= Bitboard(square);
    }
  }
  if (suspects.empty()) return std::nullopt;
  const Table model = predict(table, can_predict_from(~suspects) ? ~suspects : chess::all_squares);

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

std::vector<Outlier> outliers_of_whole(Table table) {
  std::vector<Outlier> outliers;
  while (outliers.size() < most_outliers) {
    const std::optional<Outlier> outlier = worst_outlier(table);
    if (!outlier) break;
    table[outlier->square][outlier->joint] = outlier->expected;
    outliers.push_back(*outlier);
  }
  return outliers;
}

Outlier farthest_joint(const Table& table, const Table& model, Square square) {
  const auto off = [&](Joint joint) {
    return std::abs(table[square][joint] - model[square][joint]);
  };
  const Joint joint = std::ranges::max(polar_joints, {}, off);
  return {square, joint, model[square][joint]};
}

/// One wrong square among few bends the whole fit. Without it, the others agree.
std::optional<Outlier> odd_one_out(const Table& table, Bitboard taught) {
  std::optional<Outlier> odd;
  Degrees closest = suspect_by_neighbours;
  for (const Square square : taught) {
    const Bitboard others = taught ^ Bitboard(square);
    if (!can_predict_from(others)) continue;
    const Table model = predict(table, others);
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

std::vector<Outlier> find_outliers(const Table& table, Bitboard known, Bitboard taught) {
  constexpr int few_known_squares = 16;
  if (!can_predict_from(known)) return {};
  Table whole = table;
  if (known != chess::all_squares) {
    const Table fitted = predict(table, known);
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
