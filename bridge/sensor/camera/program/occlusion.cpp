#include "bridge/sensor/camera/program/occlusion.hpp"

#include <opencv2/imgproc.hpp>

#include "bridge/sensor/camera/program/pixels.hpp"

namespace ajeeb::sensor::camera {
namespace {

// A line is hidden if its contrast is below the first value, and has fallen by the second.
constexpr float faint_contrast = 0.45F;
constexpr float least_loss = 0.35F;
/// In pixels: how much is taken to be covered around a hidden point of a line.
constexpr int line_radius = 6;

// A pixel starts to count as changed at the first value, and counts fully at the second.
constexpr float least_step = 0.06F;
constexpr float sure_step = 0.18F;
/// Light changes a pixel's hue less than its brightness.
constexpr float colour_weight = 3;

constexpr int square_area = square_pixels * square_pixels;

/// Skin may have the colour of the board, but no line shows through it.
std::vector<cv::Point> newly_hidden_lines(const Foreground& before, const Foreground& now) {
  std::vector<cv::Point> points;
  for (std::size_t index = 0; index < now.lines.size(); ++index) {
    const float contrast = now.lines[index].contrast;
    if (contrast < faint_contrast && before.lines[index].contrast > contrast + least_loss)
      points.emplace_back(now.lines[index].at);
  }
  return points;
}

struct BlobSize {
  int line_points;  ///< There are four along each side of a square.
  float squares;

  [[nodiscard]] bool reaches(const BlobSize& least) const {
    return line_points >= least.line_points || squares >= least.squares;
  }
};
constexpr chess::EnumArray<HandSize, BlobSize, 3> least_sizes = {{{{4, 2}, {10, 3}, {22, 4.5F}}}};

bool is_hand(const BlobSize& size, const cv::Rect& bounds, HandSize least) {
  const int gap =
      std::min({bounds.x, bounds.y, board_pixels - bounds.br().x, board_pixels - bounds.br().y});
  // A hand changes little of a crowded back rank, so it may seem to begin beyond that.
  return size.reaches(least_sizes[least]) &&
         (gap == 0 || (gap < square_pixels && size.reaches(least_sizes[HandSize::hand])));
}

}  // namespace

cv::Mat1f measure_change(const Foreground& before, const Foreground& now) {
  cv::Mat3f difference(now.residual - before.residual);
  cv::blur(difference, difference, {3, 3});
  cv::Mat1f change(difference.size());
  for (int y = 0; y < change.rows; ++y) {
    for (int x = 0; x < change.cols; ++x) {
      const cv::Vec3f& step = difference(y, x);
      const float size =
          std::sqrt(squared(step[0]) + colour_weight * (squared(step[1]) + squared(step[2])));
      change(y, x) =
          ramp(size, least_step, sure_step) * std::max(before.cover(y, x), now.cover(y, x));
    }
  }
  return change;
}

chess::BySquare<float> find_occlusion(const Foreground& before, const Foreground& now,
                                      const cv::Mat1f& change, HandSize least) {
  const std::vector<cv::Point> hidden_lines = newly_hidden_lines(before, now);
  cv::Mat1b mask(change.mul(now.cover) > 0.5);
  cv::morphologyEx(mask, mask, cv::MORPH_OPEN, cv::Mat::ones(3, 3, CV_8U));
  for (const cv::Point point : hidden_lines) cv::circle(mask, point, line_radius, 255, cv::FILLED);
  cv::morphologyEx(mask, mask, cv::MORPH_CLOSE, cv::Mat::ones(7, 7, CV_8U));

  cv::Mat1i labels;
  cv::Mat1i stats;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(mask, labels, stats, centres);
  chess::BySquare<float> shares{};
  for (int label = 1; label < count; ++label) {
    const int* const stat = stats[label];
    const auto lines =
        std::ranges::count(hidden_lines, label, [&](cv::Point at) { return labels(at); });
    const cv::Rect bounds(stat[cv::CC_STAT_LEFT], stat[cv::CC_STAT_TOP], stat[cv::CC_STAT_WIDTH],
                          stat[cv::CC_STAT_HEIGHT]);
    if (!is_hand(
            {static_cast<int>(lines), static_cast<float>(stat[cv::CC_STAT_AREA]) / square_area},
            bounds, least))
      continue;
    const cv::Mat1b blob(labels == label);
    for (const Square square : chess::all_squares) {
      shares[square] += static_cast<float>(cv::countNonZero(blob(area_of(square)))) / square_area;
    }
  }
  return shares;
}

}  // namespace ajeeb::sensor::camera
