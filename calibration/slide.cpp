#include "calibration/slide.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <queue>

namespace ajeeb::calibration {
namespace {

double distance_to_line(Point point, Point from, Point to) {
  const Point along = to - from;
  const double length = along.x * along.x + along.y * along.y;
  const double share =
      ((point.x - from.x) * along.x + (point.y - from.y) * along.y) / std::max(length, 1e-9);
  return distance(point, from + along * std::clamp(share, 0., 1.));
}

double distance_to_drag(Point point, const Drag& drag) {
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t leg = 1; leg < drag.size(); ++leg)
    least = std::min(least, distance_to_line(point, drag[leg - 1], drag[leg]));
  return least;
}

/// A place on the lattice of half squares, and the direction in which it was reached.
struct LatticeNode {
  int x = 0;
  int y = 0;
  int step_x = 0;
  int step_y = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is in the comparison that the compiler writes.
  auto operator<=>(const LatticeNode&) const = default;
};

constexpr std::array<std::pair<int, int>, 8> lattice_steps = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

class SlidePlanner {
 public:
  SlidePlanner(const Sizes& sizes, const std::vector<Point>& others,
               const std::function<bool(Point)>& is_in_reach)
      : sizes_(sizes), others_(others), is_in_reach_(is_in_reach) {}

  /// Finds the cheapest route by A*. Costs are in squares.
  [[nodiscard]] std::optional<Drag> find_way(Point from, Point to, double turn_cost) const {
    const LatticeNode goal = node_at(to);
    std::map<LatticeNode, std::pair<double, LatticeNode>> best = {{node_at(from), {0, {}}}};
    std::priority_queue<std::pair<double, LatticeNode>, std::vector<std::pair<double, LatticeNode>>,
                        std::greater<>>
        open;
    for (open.emplace(0, node_at(from)); !open.empty();) {
      const LatticeNode node = open.top().second;
      open.pop();
      if (node.x == goal.x && node.y == goal.y) return corners(best, node, from, to);
      for (const auto& [x, y] : lattice_steps) {
        const LatticeNode next{node.x + x, node.y + y, x, y};
        const std::optional<double> step = cost_of_step(node, next);
        if (!step) continue;
        const double cost =
            best.at(node).first + *step + (x == node.step_x && y == node.step_y ? 0 : turn_cost);
        if (best.contains(next) && best.at(next).first <= cost) continue;
        best[next] = {cost, node};
        open.emplace(cost + distance(point_at(next), point_at(goal)) / sizes_.square, next);
      }
    }
    return std::nullopt;
  }

  /// Pushes aside the pieces that are in the way. Returns nothing if one has no room.
  [[nodiscard]] std::optional<Slide> clear(const Drag& way) const {
    Slide slide{.main = way};
    std::vector<Point> pieces = others_;
    for (Point& piece : pieces) {
      if (distance_to_drag(piece, way) >= sizes_.sliding_clearance()) continue;
      const std::optional<Point> aside = room_for(piece, way, pieces);
      if (!aside) return std::nullopt;
      slide.aside.push_back({piece, *aside});
      piece = *aside;
    }
    return slide;
  }

 private:
  [[nodiscard]] LatticeNode node_at(Point point) const {
    const auto halves = [&](double length) {
      return static_cast<int>(std::lround(2 * length / sizes_.square));
    };
    return {halves(point.x), halves(point.y)};
  }

  [[nodiscard]] Point point_at(const LatticeNode& node) const {
    return Point{0. + node.x, 0. + node.y} * (sizes_.square / 2);
  }

  [[nodiscard]] std::optional<double> cost_of_step(const LatticeNode& node,
                                                   const LatticeNode& next) const {
    // There may be no surface beyond the first and the eighth rank.
    constexpr double cost_of_pushing_aside = 2;
    if (next.y < -1 || next.y > 15 || !is_in_reach_(point_at(next))) return std::nullopt;
    double cost = std::hypot(next.step_x, next.step_y) / 2;
    for (const Point piece : others_) {
      const double gap = distance_to_line(piece, point_at(node), point_at(next));
      if (gap < 0.42 * sizes_.square) return std::nullopt;
      if (gap < sizes_.sliding_clearance()) cost += cost_of_pushing_aside;
    }
    return cost;
  }

  [[nodiscard]] Drag corners(const std::map<LatticeNode, std::pair<double, LatticeNode>>& best,
                             LatticeNode node, Point from, Point to) const {
    Drag drag = {to};
    while (node != node_at(from)) {
      const LatticeNode before = best.at(node).second;
      if (before != node_at(from) && (before.step_x != node.step_x || before.step_y != node.step_y))
        drag.push_back(point_at(before));
      node = before;
    }
    drag.push_back(from);
    std::ranges::reverse(drag);
    return drag;
  }

  /// The nearest place within its square that is clear of the way and of the other `pieces`.
  [[nodiscard]] std::optional<Point> room_for(const Point& piece, const Drag& way,
                                              const std::vector<Point>& pieces) const {
    constexpr int lengths = 40;
    const double least_gap = (sizes_.piece_base + sizes_.sliding_clearance()) / 2;
    for (int length = 1; length <= lengths; ++length) {
      for (const auto& [x, y] : lattice_steps) {
        const Point place = piece + Point{0. + x, 0. + y} *
                                        (0.4 * sizes_.square * length / lengths / std::hypot(x, y));
        const auto is_apart = [&](const Point& other) {
          return &other == &piece || distance(other, place) >= least_gap;
        };
        if (distance_to_drag(place, way) >= sizes_.sliding_clearance() &&
            std::ranges::all_of(pieces, is_apart))
          return place;
      }
    }
    return std::nullopt;
  }

  const Sizes& sizes_;
  const std::vector<Point>& others_;
  const std::function<bool(Point)>& is_in_reach_;
};

}  // namespace

// A winding route may push two pieces towards each other, so a straighter one is tried next.
std::optional<Slide> plan_slide(const Sizes& sizes, Point from, Point to,
                                const std::vector<Point>& others,
                                const std::function<bool(Point)>& is_in_reach) {
  const SlidePlanner planner(sizes, others, is_in_reach);
  for (const double turn_cost : {0.3, 5., 100.}) {
    const std::optional<Drag> way = planner.find_way(from, to, turn_cost);
    if (std::optional<Slide> slide = way ? planner.clear(*way) : std::nullopt) return slide;
  }
  return std::nullopt;
}

}  // namespace ajeeb::calibration
