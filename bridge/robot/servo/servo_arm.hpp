#pragma once

#include "bridge/robot/robot.hpp"
#include "bridge/robot/servo/commands.hpp"

namespace ajeeb::robot {

/// A servo arm that runs Ajeeb's firmware.
class ServoArm final : public Robot, private Link::Listener {
 public:
  struct Setup {
    platform::Opener open;
    calibration::Calibration calibration;
    int speed_percent = 100;
    Limits limits = Limits::as_taught;
  };

  ServoArm(platform::Scheduler& scheduler, Setup setup, Context context);
  [[nodiscard]] static Factory factory(platform::Scheduler& scheduler, Setup setup);

  void connect() override { link_.start(); }
  [[nodiscard]] bool online() const override { return status_.has_value(); }
  [[nodiscard]] bool connecting() const override {
    return link_.started() && !online() && fault_.empty();
  }
  [[nodiscard]] const std::vector<Notice>& fault() const override { return fault_; }
  [[nodiscard]] bool was_reset() const override {
    return online() && record_.identity != 0 && !is_ours(*status_);
  }

  bool get_ready() override;
  void carry(const Transfer& transfer) override;
  void park() override { link_.send({firmware::Verb::park}); }
  void hover_over(Square square) override;
  void limit_speed(int percent) override;
  [[nodiscard]] bool working() const override;
  [[nodiscard]] bool moving() const override {
    return online() && status_->state == firmware::State::moving;
  }
  [[nodiscard]] bool has_fetched() const override;
  [[nodiscard]] bool saving_ending() const override { return saving_ending_ != nullptr; }
  [[nodiscard]] bool out_of_the_way() const override;

  void stop() override;
  void confirm_stop() override;
  [[nodiscard]] bool stopping() const override { return stopping_.running(); }
  void halt_at_rest(Halt reason) override;
  void resume() override;

  [[nodiscard]] Storage fresh_storage(const Layout& layout) const override {
    return Storage::fresh(setup_.calibration, layout);
  }
  [[nodiscard]] bool is_unverified(Square square) const override {
    return setup_.calibration.unverified.contains(square);
  }

  // For teaching.

  [[nodiscard]] const calibration::Calibration& calibration() const { return setup_.calibration; }
  /// It takes effect in `get_ready`.
  void recalibrate(const calibration::Calibration& calibration);
  void visit(const calibration::Pose& pose) { link_.send(visit_command(setup_.calibration, pose)); }
  void jog(const calibration::FullPose& full_pose) {
    link_.send(jog_command(setup_.calibration, full_pose));
  }

 private:
  void on_status(const firmware::Status& status) override;
  void on_refusal(firmware::Verb verb, const std::string& reason) override;
  void on_lost(const std::string& cause) override;

  [[nodiscard]] bool is_ours(const firmware::Status& status) const;
  [[nodiscard]] bool is_expected(const firmware::Status& status) const;
  [[nodiscard]] bool is_credible(const firmware::Status& status);
  void renew_setup_commands();
  void save_ending();
  void notice_reset(const firmware::Status& status);
  void follow_pending(const firmware::Status& status);
  void keep_latch_in_step();
  void send_once_saved(const Command& command);
  /// Halts instead, if saving fails.
  void once_saved(std::function<void()> go_on);
  /// Gives up whatever waits for the disk.
  void withdraw_unsent();
  void halt(Halt reason);

  Setup setup_;
  int speed_limit_ = 100;
  std::vector<Command> setup_commands_;
  BoardRecord& record_;
  Observer& observer_;
  std::function<void()> on_event_;
  Link link_;
  platform::Timer poll_;
  platform::Timer stopping_;
  platform::Timer soon_;  ///< A save may end within a call from the owner, who hears of it later.
  std::shared_ptr<void> saving_;  ///< Held while something waits for the disk.
  std::optional<Command> unsent_;
  std::shared_ptr<void> saving_ending_;

  std::optional<firmware::Status> status_;
  firmware::Status last_heard_{};  ///< Whether or not it was believed.
  std::vector<Notice> fault_;
  std::size_t setup_commands_sent_ = 0;
  bool was_moving_ = false;
  bool resume_wanted_ = false;
};

}  // namespace ajeeb::robot
