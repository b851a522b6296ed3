#include "engine/search/handicap.hpp"

#include <cmath>

#include "engine/chess/dice.hpp"

namespace ajeeb::search {
namespace {

struct Level {
  double nodes;
  double vagueness;
};

/// From the least rating to the greatest, in even steps. docs/figures.md has what they measure.
constexpr std::array<Level, 6> levels = {
    {{1, 260}, {20, 130}, {500, 60}, {4000, 30}, {25'000, 12}, {120'000, 4}}};

/// Geometrically, between the levels on either side.
double at_rating(int elo, double Level::*figure) {
  const double place = (elo - Handicap::least_elo) * (levels.size() - 1.0) /
                       (Handicap::greatest_elo - Handicap::least_elo);
  const std::size_t below = std::min(static_cast<std::size_t>(place), levels.size() - 2);
  return levels[below].*figure * std::pow(levels[below + 1].*figure / levels[below].*figure,
                                          place - static_cast<double>(below));
}

}  // namespace

Handicap::Handicap(int elo)
    : nodes_(static_cast<std::uint64_t>(at_rating(elo, &Level::nodes))),
      vagueness_(at_rating(elo, &Level::vagueness)) {}

Limits Handicap::restrict(Limits limits) const {
  limits.soft_nodes = nodes_;
  limits.lines = std::max(limits.lines, static_cast<std::size_t>(3 + vagueness_ / 8));
  limits.tablebases = false;
  return limits;
}

void Handicap::choose(std::vector<Line>& lines, std::uint64_t seed) const {
  std::vector<double> running_total;
  running_total.reserve(lines.size());
  double total = 0;
  for (const Line& line : lines)
    running_total.push_back(total += std::exp((line.score - lines.front().score) / vagueness_));
  constexpr std::size_t steps = 1U << 20;
  const double drawn = total * static_cast<double>(chess::Dice(seed).below(steps)) / steps;
  const auto chosen =
      lines.begin() +
      (std::upper_bound(running_total.begin(), running_total.end(), drawn) - running_total.begin());
  std::rotate(lines.begin(), chosen, chosen + 1);
}

}  // namespace ajeeb::search
