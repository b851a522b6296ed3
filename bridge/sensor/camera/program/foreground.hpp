#pragma once

#include "bridge/sensor/camera/program/grid.hpp"

namespace ajeeb::sensor::camera {

/// A rectified picture from which the lighting and the bare board have been removed.
struct Foreground {
  /// Each pixel's colour, as a multiple of the mean of the two shades of square at that place. So
  /// it is the same under any exposure, white balance or wide shadow.
  cv::Mat3f colour;
  /// The same, less the bare board's colour there, in opponent colours.
  cv::Mat3f residual;
  /// From 0 for the bare board, to 1 for something that surely covers it.
  cv::Mat1f cover;

  /// A place on a line between two squares.
  struct LinePoint {
    cv::Point2f at;
    float contrast = 0;  ///< About 1 if the line is in view, and 0 if something lies across it.
  };
  /// The same places in every picture.
  std::vector<LinePoint> lines;
};

/// The part of a square that is clear of its lines. Outside these, `residual` and `cover` are 0.
[[nodiscard]] cv::Rect interior_of(Square square);

/// Needs no reference picture: it finds the bare board wherever two squares meet with their usual
/// contrast.
[[nodiscard]] Foreground find_foreground(const cv::Mat3f& rectified);

}  // namespace ajeeb::sensor::camera
