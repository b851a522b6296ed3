#pragma once

#include "bridge/platform/channel.hpp"
#include "bridge/robot/robot.hpp"

namespace ajeeb::robot {

/// What the controller is to keep each joint within.
enum class Limits : bool {
  as_taught,   ///< The least and the greatest value that the calibration uses.
  whole_range  ///< For teaching.
};

/// What every robot on a serial port does alike: it saves the record before it moves, and calls
/// itself stopped only once its controller has said so.
class Driver : public TeachableRobot {
 public:
  struct Setup {
    platform::Opener open;
    calibration::Workspace workspace;
    int speed_percent = 100;
    Limits limits = Limits::as_taught;
    /// A simulated board is laid out from the calibration, so its fitted squares are exact.
    bool is_simulated = false;
    /// Set during a lesson. A gantry calls it after homing, with the ranges that its axes have.
    std::function<void(const calibration::JointLimits&)> on_axis_limits = nullptr;
  };

  [[nodiscard]] const std::vector<Notice>& fault() const final { return fault_; }
  [[nodiscard]] bool saving_ending() const final { return saving_ending_ != nullptr; }

  /// Halts instead, if either square is one that the robot must not grip at.
  void carry(const Transfer& transfer) final;

  void stop() final;
  void confirm_stop() final;
  [[nodiscard]] bool stopping() const final { return stopping_.running(); }
  void halt_at_rest(Halt reason) final;
  void resume() final;

  [[nodiscard]] const calibration::Calibration& calibration() const final {
    return workspace().calibration();
  }

 protected:
  Driver(platform::Scheduler& scheduler, Setup setup, Context context);

  virtual void begin_transfer(const Transfer& transfer) = 0;
  /// Tells the controller at once.
  virtual void send_stop() = 0;
  /// Gives up whatever the controller has yet to be told.
  virtual void drop_unsent() = 0;
  /// The stop is latched at both ends, so that neither a reset nor a restart can release it. This
  /// brings the controller's end in step with the record, or the record with it.
  virtual void keep_latch_in_step() = 0;

  [[nodiscard]] const calibration::Workspace& workspace() const { return setup_.workspace; }
  [[nodiscard]] bool saving() const { return saving_ != nullptr; }

  /// Halts instead, if saving fails.
  void once_saved(std::function<void()> go_on);
  /// Also gives up whatever waits for the disk.
  void withdraw_unsent();
  void halt(Halt reason);
  /// The pending transfer has been made.
  void finish_transfer();
  void note_online();
  void note_lost(const std::string& cause);

  Setup setup_;
  BoardRecord& record_;
  std::function<void()> on_event_;
  bool resume_wanted_ = false;

 private:
  Observer& observer_;
  platform::Timer stopping_;
  platform::Timer soon_;  ///< A save may end within a call from the owner, who hears of it later.
  std::shared_ptr<void> saving_;  ///< Held while something waits for the disk.
  std::shared_ptr<void> saving_ending_;
  std::vector<Notice> fault_;
};

}  // namespace ajeeb::robot
