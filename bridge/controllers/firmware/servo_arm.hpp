#pragma once

#include "bridge/controllers/firmware/commands.hpp"
#include "bridge/controllers/firmware/link.hpp"

namespace ajeeb::controllers {

/// The driver for a servo arm that runs Ajeeb's firmware. The firmware plans a polar arm's path
/// itself. Any other arm is sent a whole path, which starts from the pose that the firmware
/// reports.
class ServoArm final : public robot::Driver, private Link::Listener {
 public:
  ServoArm(platform::Scheduler& scheduler, Setup setup, Context context);

  [[nodiscard]] bool online() const override { return status_.has_value(); }
  [[nodiscard]] bool was_reset() const override {
    return online() && record_.identity != 0 && !is_ours(*status_);
  }

  void park() override;
  [[nodiscard]] bool working() const override;
  [[nodiscard]] bool moving() const override {
    return online() && status_->state == firmware::State::moving;
  }
  [[nodiscard]] bool has_fetched() const override;
  [[nodiscard]] bool out_of_the_way() const override;
  [[nodiscard]] std::optional<calibration::FullPose> look_up_pose() override;

  void visit(const calibration::FullPose& to) override;
  void jog(const calibration::FullPose& from, const calibration::FullPose& to) override;

 private:
  void on_status(const firmware::Status& status) override;
  void on_pulses(const firmware::Pulses& pulses) override;
  void on_refusal(firmware::Verb verb, const std::string& reason) override;
  void on_unusable(const std::string& cause) override { lose(cause); }

  std::unique_ptr<platform::Channel> open_port(OnEnd on_end) override;
  void on_opened() override { link_.begin(*port()); }
  void on_lost() override;
  void on_setup_changed() override;
  bool prepare() override;
  void begin_transfer(const Transfer& transfer) override;
  void send_stop() override;
  void drop_unsent() override;
  void sync_stop_latch() override;

  [[nodiscard]] bool is_ours(const firmware::Status& status) const;
  [[nodiscard]] bool is_expected(const firmware::Status& status) const;
  [[nodiscard]] bool is_credible(const firmware::Status& status);
  void notice_reset(const firmware::Status& status);
  void follow_pending(const firmware::Status& status);
  void request_pose();
  /// Sends the commands in order, each once the previous one has been answered.
  void send(const std::vector<Command>& commands);
  void send_once_saved(const std::vector<Command>& commands);
  void send_next();

  std::vector<Command> setup_commands_;
  Link link_;
  platform::Timer poll_;
  platform::Timer awaiting_pose_;
  std::deque<Command> unsent_;

  std::optional<firmware::Status> status_;
  firmware::Status last_heard_{};  ///< Even if it was not credible.
  std::optional<calibration::FullPose> pose_;
  bool stands_at_pose_ = false;  ///< `pose_` was reported at rest, and is still current.
  std::size_t setup_commands_sent_ = 0;
  bool was_moving_ = false;
};

}  // namespace ajeeb::controllers
