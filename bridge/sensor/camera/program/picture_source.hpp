#pragma once

#include <chrono>
#include <memory>
#include <opencv2/core.hpp>
#include <optional>

#include "bridge/sensor/camera/messages.hpp"

namespace ajeeb::sensor::camera {

using Time = std::chrono::milliseconds;

struct Frame {
  cv::Mat3b picture;
  Time time{};  ///< Since the first frame.
};

/// A camera, a video or a folder of pictures.
class PictureSource {
 public:
  virtual ~PictureSource() = default;
  [[nodiscard]] virtual SourceKind kind() const = 0;
  /// Returns the next frame, and waits for it if necessary. Returns nothing at the end of a
  /// recording. Throws InputError.
  virtual std::optional<Frame> next() = 0;
  /// For a source that draws its own pictures: sets what they show.
  virtual void show(const DrawnScene& /*scene*/) {}
};

using Warn = void (*)(const std::string& sentence);

/// `name` is a camera's number or device, a video or a folder. `warn` is called for each picture
/// that is skipped. Throws InputError.
[[nodiscard]] std::unique_ptr<PictureSource> open_source(const std::string& name, Warn warn);

}  // namespace ajeeb::sensor::camera
