#pragma once

#include "bridge/host/server.hpp"
#include "bridge/host/teacher.hpp"

namespace ajeeb::teach {

/// The arm, taken from the table for teaching. It holds the state folder, and answers `status`,
/// `arm stop` and `arm resume` in the table's place.
class TeachSession final : private host::Service, private robot::Observer {
 public:
  /// Opens no port. Throws std::runtime_error, as when another bridge is running.
  TeachSession(platform::EventLoop& loop, host::StateFolder folder, host::Settings settings,
               const calibration::Draft& draft);

  [[nodiscard]] host::Teacher& teacher() { return teacher_; }
  /// What the person must do before the next game.
  [[nodiscard]] std::string prompt() const { return to_text(record().prompt().value()); }
  /// Why the arm is halted; empty if it is not, or if someone has only stopped it.
  [[nodiscard]] std::string halt_text() const;
  // These pass on to the teacher, and save the state or throw std::runtime_error.
  void stop();
  void resume();

 private:
  [[nodiscard]] const robot::BoardRecord& record() const {
    return state_.hardware.board(settings_.arm.simulated()).value();
  }

  [[nodiscard]] host::Welcome welcome() const override;
  [[nodiscard]] host::Status status() const override;
  std::string handle(games::ClientId client_id, const host::Request& request) override;

  void confirm_stop() override { teacher_.jog_controller().confirm_stop(); }
  void tell(const std::string& message) override;
  void notify(const std::vector<robot::Notice>& notices) override;
  void on_change() override {}
  void save(OnSaved on_saved) override;
  /// Throws std::runtime_error.
  void write_state();

  host::StateFolder folder_;
  host::Settings settings_;
  std::shared_ptr<void> lock_;
  host::SavedState state_;
  stop::Server stops_;
  host::Teacher teacher_;
  host::Server server_;
};

}  // namespace ajeeb::teach
