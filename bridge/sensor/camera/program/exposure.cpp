#include "bridge/sensor/camera/program/exposure.hpp"

#include <opencv2/imgproc.hpp>

#include "bridge/sensor/camera/program/pixels.hpp"

namespace ajeeb::sensor::camera {
namespace {

constexpr Time time_to_hold_steady{1000};
/// Under a lamp that flickers, the brightness never holds steady, and waiting longer gains nothing.
constexpr Time longest_settling{8000};

/// Whether the whole picture has become brighter or darker in any channel. The median ignores a
/// hand that passes through a part of it.
bool has_drifted(const cv::Mat3b& before, const cv::Mat3b& now) {
  constexpr float tolerance = 0.03F;
  constexpr int clipped = 250;
  for (int channel = 0; channel < 3; ++channel) {
    std::vector<float> ratios;
    for (int index = 0; index < static_cast<int>(now.total()); ++index) {
      const float earlier = before(index)[channel];
      const float later = now(index)[channel];
      if (std::min(earlier, later) < clipped)
        ratios.push_back(std::log((later + black_level) / (earlier + black_level)));
    }
    if (std::abs(quantile(ratios, 0.5F)) > tolerance) return true;
  }
  return false;
}

}  // namespace

bool ExposureMeter::has_settled_by(const Frame& frame) {
  cv::Mat3b sample;
  cv::resize(frame.picture, sample, {32, 24});
  if (reference_.empty() || has_drifted(reference_, sample)) {
    reference_ = sample;
    steady_since_ = frame.time;
  }
  const bool is_steady = frame.time - steady_since_ >= time_to_hold_steady;
  if (is_steady) last_settled_ = frame.time;
  return is_steady || frame.time - last_settled_ >= longest_settling;
}

}  // namespace ajeeb::sensor::camera
