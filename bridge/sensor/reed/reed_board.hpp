#pragma once

#include "bridge/sensor/contact_board.hpp"
#include "bridge/sensor/sensor_kind.hpp"

namespace ajeeb::sensor {

extern const SensorKind reed_kind;

/// A board of reed switches or Hall sensors, which Ajeeb's firmware scans and reports.
class ReedBoard final : public ContactBoard {
 public:
  ReedBoard(platform::Scheduler& scheduler, platform::Opener port, Listener listener);

 private:
  [[nodiscard]] std::unique_ptr<platform::Channel> open(OnClosed on_closed) override;

  platform::Opener port_;
};

}  // namespace ajeeb::sensor
