// Small calculations on pixels and pictures.
#pragma once

#include <algorithm>
#include <opencv2/core.hpp>

namespace ajeeb::sensor::camera {

/// This is added to a pixel's value of 0 to 255 before a ratio is taken, since dark pixels are
/// noisy.
inline constexpr float black_level = 12;

[[nodiscard]] inline cv::Mat1f brightness(const cv::Mat3f& colours) {
  cv::Mat1f means;
  cv::transform(colours, means, cv::Matx13f::all(1.F / 3));
  return means;
}

[[nodiscard]] inline float brightness(const cv::Vec3f& bgr) {
  return (bgr[0] + bgr[1] + bgr[2]) / 3;
}

/// Brightness, red against green, and yellow against blue. A shadow changes mostly the first.
[[nodiscard]] inline cv::Vec3f opponent(const cv::Vec3f& bgr) {
  return {brightness(bgr), bgr[2] - bgr[1], (bgr[2] + bgr[1]) / 2 - bgr[0]};
}

[[nodiscard]] inline cv::Vec3f logarithm(const cv::Vec3f& colour) {
  return {std::log(colour[0]), std::log(colour[1]), std::log(colour[2])};
}

[[nodiscard]] inline cv::Vec3f quotient(const cv::Vec3f& a, const cv::Vec3f& b) {
  return {a[0] / b[0], a[1] / b[1], a[2] / b[2]};
}

[[nodiscard]] inline float squared(float value) { return value * value; }

/// 0 up to `low`, 1 from `high`, and in proportion between them.
[[nodiscard]] inline float ramp(float value, float low, float high) {
  return std::clamp((value - low) / (high - low), 0.F, 1.F);
}

/// The value that `fraction` of them lie below; 0 if there are none.
[[nodiscard]] inline float quantile(std::vector<float> values, float fraction) {
  if (values.empty()) return 0;
  const auto at = values.begin() +
                  static_cast<std::ptrdiff_t>(fraction * static_cast<float>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

/// The median of each channel separately.
[[nodiscard]] inline cv::Vec3f median(const std::vector<cv::Vec3f>& colours) {
  cv::Vec3f middle;
  std::vector<float> values(colours.size());
  for (int channel = 0; channel < 3; ++channel) {
    std::ranges::transform(colours, values.begin(), [&](const cv::Vec3f& c) { return c[channel]; });
    middle[channel] = quantile(values, 0.5F);
  }
  return middle;
}

}  // namespace ajeeb::sensor::camera
