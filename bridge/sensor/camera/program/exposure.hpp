#pragma once

#include "bridge/sensor/camera/program/picture_source.hpp"

namespace ajeeb::sensor::camera {

/// Detects when a camera's automatic exposure and white balance have settled. That takes a second
/// or more after the camera starts, and after the light changes.
class ExposureMeter {
 public:
  /// Must be called for every frame, in order.
  [[nodiscard]] bool has_settled_by(const Frame& frame);

 private:
  cv::Mat3b reference_;  ///< A sample of the pixels of the frame at `steady_since_`.
  Time steady_since_{};
  Time last_settled_{};
};

}  // namespace ajeeb::sensor::camera
