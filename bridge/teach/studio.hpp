#pragma once

#include "bridge/arm/simulated_arm.hpp"
#include "bridge/host/server.hpp"
#include "bridge/teach/poser.hpp"

namespace ajeeb::teach {

/// The arm, taken from the table for teaching. It holds the state folder, and answers `status`,
/// `arm stop` and `arm resume` in the table's place.
class Studio final : private host::Service, private arm::Observer {
 public:
  /// Opens no port. Throws std::runtime_error if another bridge is running.
  Studio(platform::EventLoop& loop, host::StateFolder folder, host::Settings settings,
         const calibration::Calibration& calibration);

  [[nodiscard]] Poser& poser() { return poser_; }
  /// What the person must do before the next game.
  [[nodiscard]] std::string prompt() { return record().prompt(); }
  // As the poser's, and saved. They throw std::runtime_error if that fails.
  void stop();
  void resume();

 private:
  arm::Driver::Setup driver_setup(platform::EventLoop& loop,
                                  const calibration::Calibration& calibration);
  arm::BoardRecord& record();

  [[nodiscard]] host::Welcome welcome() const override;
  [[nodiscard]] host::Status status() const override;
  std::string handle(table::Table::Visitor visitor, const host::Request& request) override;

  void confirm_stop() override { poser_.confirm_stop(); }
  void tell(const std::string& message) override;
  void on_change() override;
  void save(OnSaved on_saved) override;
  /// Throws std::runtime_error.
  void write_state();

  host::StateFolder folder_;
  host::Settings settings_;
  std::shared_ptr<void> lock_;
  host::SavedState state_;
  std::optional<arm::SimulatedArm> simulated_;
  stop::Server stops_;
  Poser poser_;
  host::Server server_;
};

}  // namespace ajeeb::teach
