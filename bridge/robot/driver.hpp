#pragma once

#include "bridge/platform/channel.hpp"
#include "bridge/robot/robot.hpp"

namespace ajeeb::robot {

/// The range within which the controller must keep each joint.
enum class Limits : bool {
  as_taught,   ///< The least and the greatest value that the calibration uses.
  whole_range  ///< For teaching.
};

/// The base of every controller's driver. It keeps the port open, saves the board record before
/// each motion, and reports a stop as confirmed only once the controller has confirmed it.
class Driver : public TeachableRobot {
 public:
  struct Setup {
    platform::ByteOpener open;
    calibration::Workspace workspace;
    int speed_percent = 100;
    Limits limits = Limits::as_taught;
    /// A simulated board is laid out from the calibration, so its fitted squares are exact.
    bool is_simulated = false;
    /// Set during a lesson. A gantry calls it after homing, with the ranges that its axes have.
    std::function<void(const calibration::JointLimits&)> on_axis_limits = nullptr;
  };

  void connect() final;
  [[nodiscard]] bool connecting() const final { return started_ && !online() && fault_.empty(); }
  [[nodiscard]] const std::vector<Notice>& fault() const final { return fault_; }
  [[nodiscard]] bool saving_ending() const final { return saving_ending_ != nullptr; }

  bool get_ready() final;
  /// Halts instead if the robot must not grip at either square.
  void carry(const Transfer& transfer) final;
  void hover_over(Square square) final;
  void limit_speed(int percent) final;
  void recalibrate(const calibration::Workspace& workspace) final;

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

  using OnEnd = std::function<void(const std::string& cause)>;
  /// Opens `setup_.open` with the controller's own framing. Throws std::runtime_error.
  virtual std::unique_ptr<platform::Channel> open_port(OnEnd on_end) = 0;
  virtual void on_opened() = 0;
  /// The port is being closed, so the driver must forget what the controller has told it.
  virtual void on_lost() = 0;
  /// The calibration or the speed has changed.
  virtual void on_setup_changed() {}
  /// Returns true if the robot is awake and set up. Otherwise it starts the next step towards that.
  virtual bool prepare() = 0;
  virtual void begin_transfer(const Transfer& transfer) = 0;
  /// Sends the stop at once, ahead of any command.
  virtual void send_stop() = 0;
  /// Drops the commands that have not been sent yet.
  virtual void drop_unsent() = 0;
  /// A stop is latched both in the controller and in the record, so that neither a reset nor a
  /// restart can release it. This brings the two into agreement.
  virtual void sync_stop_latch() = 0;

  [[nodiscard]] const calibration::Workspace& workspace() const { return setup_.workspace; }
  [[nodiscard]] int speed_percent() const { return std::min(setup_.speed_percent, speed_limit_); }
  /// Null while the port is closed.
  [[nodiscard]] platform::Channel* port() const { return port_.get(); }
  [[nodiscard]] bool saving() const { return saving_ != nullptr; }

  /// Saves the record and then calls `go_on`. Halts instead if saving fails.
  void once_saved(std::function<void()> go_on);
  /// Like `drop_unsent`, but also drops a motion that is waiting for a save.
  void withdraw_unsent();
  void halt(Halt reason);
  /// Records that the pending transfer is complete.
  void finish_transfer();
  void note_online();
  /// Closes the port, reports the fault, and reopens the port a little later.
  void lose(const std::string& cause);

  Setup setup_;
  BoardRecord& record_;
  std::function<void()> on_event_;
  bool resume_wanted_ = false;

 private:
  void open();

  Observer& observer_;
  bool started_ = false;
  int speed_limit_ = 100;
  std::unique_ptr<platform::Channel> port_;
  platform::Timer opening_;
  platform::Timer stopping_;
  platform::Timer soon_;  ///< Defers `on_event_`, since a save may end within the owner's own call.
  std::shared_ptr<void> saving_;  ///< Held while something waits for the disk.
  std::shared_ptr<void> saving_ending_;
  std::vector<Notice> fault_;
};

}  // namespace ajeeb::robot
