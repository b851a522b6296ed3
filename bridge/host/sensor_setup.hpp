#pragma once

#include "bridge/host/messages.hpp"
#include "bridge/host/robot_setup.hpp"
#include "bridge/sensor/board_monitor.hpp"
#include "bridge/sensor/simulated_sensor.hpp"

namespace ajeeb::host {

/// The ways to a sensor's hardware. Tests supply their own.
struct SensorDevices {
  std::function<platform::Opener(const std::string& source)> camera;
  std::function<platform::ByteOpener(const std::string& device, unsigned baud_rate)> serial_port;
};

/// The sensor that the settings name, set up at a table.
class SensorSetup {
 public:
  struct Context {
    const games::CurrentGame& current_game;
    session::GameSession& session;
    RobotSetup& robot;
    SavedState& state;
    robot::Observer& observer;
    platform::Opener arm_port;  ///< As a `sensor::PortTap` shares it.
  };

  /// `settings` must name a sensor.
  SensorSetup(platform::Scheduler& scheduler, const Settings& settings,
              const SensorDevices& devices, const Context& context);

  [[nodiscard]] sensor::BoardMonitor& monitor() { return monitor_; }
  /// Whether the pieces that it watches are those that the arm moves.
  [[nodiscard]] bool checks_arm() const { return arm_ != nullptr; }
  /// The game or the arm's state may have changed.
  void on_change();
  /// Returns the answer. Throws InputError.
  std::string handle(const SensorCommand& command);
  void add_to(Status& status) const;

 private:
  [[nodiscard]] std::unique_ptr<sensor::BoardSensor> make_sensor(
      platform::Scheduler& scheduler, const SensorDevices& devices, const Context& context,
      sensor::BoardSensor::Listener listener);
  [[nodiscard]] sensor::SimulatedSensor& simulated() const;

  SensorSettings settings_;
  const games::CurrentGame& current_game_;
  SavedState& state_;
  robot::BoardKeeper* arm_;
  sensor::SimulatedSensor* simulated_ = nullptr;
  sensor::BoardMonitor monitor_;
};

/// Throws InputError if a reed board cannot be wired to this robot's Arduino too.
void require_room_for_switches(const calibration::Calibration& calibration);

/// The program that looks through cameras. Throws InputError if this build or package has none.
[[nodiscard]] platform::Command camera_command(std::vector<std::string> arguments);

}  // namespace ajeeb::host
