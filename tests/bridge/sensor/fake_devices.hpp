#pragma once

#include "bridge/host/sensor_setup.hpp"
#include "bridge/sensor/camera/program/drawn_board.hpp"

namespace ajeeb::test {

/// A reed board, a DGT board and a camera over the same pieces, in simulated time. The reed board
/// is the firmware's core, and the camera is the product's, on drawn frames.
class FakeDevices {
 public:
  /// `scene` gives what is on the board now.
  FakeDevices(platform::Scheduler& scheduler, std::function<sensor::DrawnScene()> scene)
      : scheduler_(scheduler), scene_(std::move(scene)) {}

  [[nodiscard]] host::SensorDevices devices();

  enum class Fault : std::uint8_t { none, unplugged, silent, dark, frozen };
  Fault fault = Fault::none;
  chess::Bitboard closed_switches;  ///< Whatever stands there.
  bool dgt_is_turned = false;
  sensor::camera::DrawnBoard::Viewpoint viewpoint;

 private:
  class Device;
  class Reed;
  class Dgt;
  class Camera;

  platform::Scheduler& scheduler_;
  std::function<sensor::DrawnScene()> scene_;
};

}  // namespace ajeeb::test
