#pragma once

#include "bridge/host/server.hpp"
#include "bridge/robot/servo/simulated_arm.hpp"
#include "bridge/teach/jog_controller.hpp"

namespace ajeeb::teach {

/// The arm, taken from the table for teaching. It holds the state folder, and answers `status`,
/// `arm stop` and `arm resume` in the table's place.
class TeachSession final : private host::Service, private robot::Observer {
 public:
  /// Opens no port. Throws std::runtime_error if another bridge is running.
  TeachSession(platform::EventLoop& loop, host::StateFolder folder, host::Settings settings,
               const calibration::Calibration& calibration);

  [[nodiscard]] JogController& jog_controller() { return jog_controller_; }
  /// What the person must do before the next game.
  [[nodiscard]] std::string prompt() { return to_text(record().prompt().value()); }
  // These pass on to the jog controller, and save the state or throw std::runtime_error.
  void stop();
  void resume();

 private:
  robot::ServoArm::Setup arm_setup(platform::EventLoop& loop,
                                   const calibration::Calibration& calibration);
  robot::BoardRecord& record();

  [[nodiscard]] host::Welcome welcome() const override;
  [[nodiscard]] host::Status status() const override;
  std::string handle(table::Table::ClientId client_id, const host::Request& request) override;

  void confirm_stop() override { jog_controller_.confirm_stop(); }
  void tell(const std::string& message) override;
  void on_change() override;
  void save(OnSaved on_saved) override;
  /// Throws std::runtime_error.
  void write_state();

  host::StateFolder folder_;
  host::Settings settings_;
  std::shared_ptr<void> lock_;
  host::SavedState state_;
  std::optional<robot::SimulatedArm> simulated_;
  stop::Server stops_;
  JogController jog_controller_;
  host::Server server_;
};

}  // namespace ajeeb::teach
