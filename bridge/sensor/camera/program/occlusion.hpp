#pragma once

#include "bridge/sensor/camera/program/foreground.hpp"

namespace ajeeb::sensor::camera {

/// For each pixel, from 0 if it shows the same thing in both, to 1 if it surely does not.
[[nodiscard]] cv::Mat1f measure_change(const Foreground& before, const Foreground& now);

/// The smallest shape that counts as a hand rather than as one or two tall pieces.
enum class HandSize : std::uint8_t { fingers, hand, forearm };

/// For each square, the share of it that is under a hand or an arm: something that has come in over
/// the board's edge since `before`.
[[nodiscard]] chess::BySquare<float> find_occlusion(const Foreground& before, const Foreground& now,
                                                    const cv::Mat1f& change, HandSize least);

}  // namespace ajeeb::sensor::camera
