#include "bridge/sensor/camera/program/board_finder.hpp"

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "bridge/sensor/camera/program/foreground.hpp"
#include "bridge/sensor/camera/program/pixels.hpp"

namespace ajeeb::sensor::camera {
namespace {

/// A larger picture is searched at this width.
constexpr int search_width = 640;
constexpr std::size_t most_saddles = 120;
constexpr std::size_t most_seeds = 12;
constexpr int ring_radius = 5;

using Lattice = std::vector<Correspondence>;

/// Around the meeting of four squares, opposite points are alike, and those between them are not.
float junction_strength(const cv::Mat1f& grey, cv::Point at) {
  constexpr std::size_t quarter = 4;
  std::array<float, 4 * quarter> ring{};
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const double angle = std::numbers::pi / 2 * static_cast<double>(index) / quarter;
    ring[index] = grey(at + cv::Point(cv::Point2d(std::cos(angle), std::sin(angle)) * ring_radius));
  }
  float strength = 0;
  for (std::size_t index = 0; index < quarter; ++index) {
    const auto [a, b, c, d] = std::array{ring[index], ring[index + quarter],
                                         ring[index + 2 * quarter], ring[index + 3 * quarter]};
    strength += std::abs(a + c - b - d) - 2 * (std::abs(a - c) + std::abs(b - d));
  }
  return strength;
}

/// The saddle points of the brightness that look like junctions, the strongest first.
std::vector<cv::Point2f> find_saddles(const cv::Mat3b& picture) {
  cv::Mat1f grey;
  cv::Mat3f colours;
  picture.convertTo(colours, CV_32F, 1, black_level);
  cv::log(brightness(colours), grey);
  cv::GaussianBlur(grey, grey, {}, 1.5);
  const auto derivative = [&](int by_x, int by_y) {
    cv::Mat1f result;
    cv::Sobel(grey, result, CV_32F, by_x, by_y, 5);
    return result;
  };
  const cv::Mat1f twist = derivative(1, 1);
  const cv::Mat1f saddle(twist.mul(twist) - derivative(2, 0).mul(derivative(0, 2)));
  cv::Mat1f peaks;
  cv::dilate(saddle, peaks, cv::Mat::ones(7, 7, CV_8U));

  std::vector<std::pair<float, cv::Point2f>> found;
  for (int y = ring_radius; y < grey.rows - ring_radius; ++y) {
    for (int x = ring_radius; x < grey.cols - ring_radius; ++x) {
      if (saddle(y, x) <= 0 || saddle(y, x) < peaks(y, x)) continue;
      if (const float strength = junction_strength(grey, {x, y}); strength > 0.1F)
        found.emplace_back(strength, cv::Point(x, y));
    }
  }
  std::ranges::sort(found, std::greater(), &std::pair<float, cv::Point2f>::first);
  std::vector<cv::Point2f> points;
  for (std::size_t index = 0; index < std::min(found.size(), most_saddles); ++index)
    points.push_back(found[index].second);
  return points;
}

/// The saddles that lie on the lattice that begins with one square at `origin`. Its homography is
/// fitted again as it spreads.
Lattice grow_lattice(const std::vector<cv::Point2f>& saddles, cv::Point2f origin, cv::Point2f along,
                     cv::Point2f across) {
  Lattice lattice = {{{0, 0}, origin},
                     {{1, 0}, origin + along},
                     {{0, 1}, origin + across},
                     {{1, 1}, origin + along + across}};
  for (const float reach : {1.5F, 2.5F, 3.5F, 6.5F, 6.5F}) {
    const std::optional<Grid> grid = Grid::fit(lattice);
    if (!grid) return {};
    lattice.clear();
    for (const cv::Point2f saddle : saddles) {
      const cv::Point2f at = grid->on_board(saddle);
      const cv::Point2f nearest(std::round(at.x), std::round(at.y));
      if (std::abs(at.x) < reach && std::abs(at.y) < reach && cv::norm(at - nearest) < 0.18)
        lattice.push_back({nearest, saddle});
    }
  }
  return lattice;
}

/// How many of a lattice's points are among the 7 by 7 inner junctions of a board with that origin.
int count_within(const Lattice& lattice, cv::Point origin) {
  return static_cast<int>(std::ranges::count_if(lattice, [&](const Correspondence& point) {
    return cv::Rect(1, 1, 7, 7).contains(cv::Point(point.on_board) - origin);
  }));
}

/// Every origin of a board that has the lattice's own origin among its inner junctions.
std::vector<cv::Point> possible_origins() {
  std::vector<cv::Point> origins;
  for (int y = -7; y < 0; ++y) {
    for (int x = -7; x < 0; ++x) origins.emplace_back(x, y);
  }
  return origins;
}

int most_within(const Lattice& lattice) {
  int most = 0;
  for (const cv::Point origin : possible_origins())
    most = std::max(most, count_within(lattice, origin));
  return most;
}

Lattice largest_lattice(const std::vector<cv::Point2f>& saddles) {
  constexpr std::size_t neighbours = 4;
  Lattice best;
  int best_count = 0;
  for (std::size_t seed = 0;
       saddles.size() > neighbours && seed < std::min(most_seeds, saddles.size()); ++seed) {
    const cv::Point2f origin = saddles[seed];
    std::vector<cv::Point2f> near = saddles;
    std::ranges::sort(near, {}, [&](cv::Point2f point) { return cv::norm(point - origin); });
    for (std::size_t pair = 0; pair < neighbours * neighbours; ++pair) {
      const cv::Point2f along = near[1 + pair / neighbours] - origin;
      const cv::Point2f across = near[1 + pair % neighbours] - origin;
      // From files to ranks is a left turn, which is negative where y runs down.
      if (along.cross(across) > -0.5 * cv::norm(along) * cv::norm(across)) continue;
      Lattice lattice = grow_lattice(saddles, origin, along, across);
      if (const int count = most_within(lattice); count > best_count) {
        best = std::move(lattice);
        best_count = count;
      }
    }
  }
  return best;
}

}  // namespace

float share_of_lines(const Grid& grid, const cv::Mat3b& picture) {
  const std::vector<Foreground::LinePoint> lines = find_foreground(grid.rectify(picture)).lines;
  float sum = 0;
  for (const Foreground::LinePoint& line : lines) sum += ramp(line.contrast, 0.3F, 0.7F);
  return sum / static_cast<float>(lines.size());
}

std::optional<Grid> find_board(const cv::Mat3b& picture) {
  constexpr int fewest_saddles = 16;
  constexpr float least_share = 0.6F;
  const double scale = std::min(1.0, double{search_width} / std::max(picture.cols, picture.rows));
  if (std::min(picture.cols, picture.rows) * scale < 8 * ring_radius) return std::nullopt;
  cv::Mat3b small;
  cv::resize(picture, small, {}, scale, scale, cv::INTER_AREA);
  const Lattice lattice = largest_lattice(find_saddles(small));
  const int most = most_within(lattice);
  if (most < fewest_saddles) return std::nullopt;

  // Pieces hide the outer junctions, so the ones that were found may match several placements.
  std::optional<Grid> best;
  float best_share = least_share;
  for (const cv::Point origin : possible_origins()) {
    if (count_within(lattice, origin) < most - 2) continue;
    Lattice moved = lattice;
    for (Correspondence& point : moved)
      point = {point.on_board - cv::Point2f(origin), point.in_picture / scale};
    const std::optional<Grid> fitted = Grid::fit(moved);
    const std::optional<Grid> aligned = fitted ? align(*fitted, picture) : std::nullopt;
    if (!aligned) continue;
    if (const float share = share_of_lines(*aligned, picture); share > best_share) {
      best = aligned;
      best_share = share;
    }
  }
  return best;
}

}  // namespace ajeeb::sensor::camera
