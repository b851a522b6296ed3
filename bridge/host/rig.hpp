#pragma once

#include "bridge/arm/arm_mirror.hpp"
#include "bridge/arm/driver.hpp"
#include "bridge/arm/simulated_arm.hpp"
#include "bridge/host/status.hpp"

namespace ajeeb::host {

/// The arm that the settings name, real or simulated, set up at a table. Making one opens no port.
class Rig {
 public:
  /// Gives the way to open a real device. An empty name says that there is none.
  using FindPort = std::function<platform::Opener(const std::string& device)>;

  Rig(platform::Scheduler& scheduler, ArmSettings settings, const FindPort& find_port,
      table::Table& table, SavedState& state, arm::Observer& observer);
  ~Rig();

  /// Null if there is no arm, or no calibration for it.
  [[nodiscard]] arm::ArmMirror* mirror() { return mirror_ ? &*mirror_ : nullptr; }
  /// Throws InputError with the reason if there is none.
  [[nodiscard]] arm::ArmMirror& required_mirror();
  /// Works on a real arm even without a calibration. Throws InputError.
  void stop();
  void confirm_stop();

  [[nodiscard]] Status status() const;
  /// What a person should know of the calibration; empty after the first call.
  std::string take_caution() { return std::exchange(caution_, {}); }

 private:
  void set_up_simulated(platform::Scheduler& scheduler, arm::Driver::Setup& setup,
                        arm::BoardRecord& record);

  ArmSettings settings_;
  table::Table& table_;
  SavedState& state_;
  arm::Observer& observer_;
  std::string fault_;
  std::string caution_;
  int mishaps_ = 0;
  std::optional<arm::SimulatedArm> simulated_;
  std::optional<arm::ArmMirror> mirror_;
};

}  // namespace ajeeb::host
