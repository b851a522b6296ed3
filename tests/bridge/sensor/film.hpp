#pragma once

#include <opencv2/videoio.hpp>

#include "bridge/sensor/camera/program/drawn_board.hpp"

namespace ajeeb::test {

/// Writes a video of the drawn board, at 640 by 480 pixels and 10 frames a second.
class Film {
 public:
  explicit Film(const std::string& file)
      : writer_(file, cv::CAP_OPENCV_MJPEG, cv::VideoWriter::fourcc('M', 'J', 'P', 'G'), 10,
                {640, 480}) {}

  void show(const sensor::DrawnScene& scene, int frames) {
    board_.show(scene);
    while (frames-- > 0) writer_.write(board_.picture());
  }

 private:
  sensor::camera::DrawnBoard board_{{}};
  cv::VideoWriter writer_;
};

}  // namespace ajeeb::test
