#pragma once

#include "bridge/arm/board_record.hpp"
#include "bridge/arm/observer.hpp"
#include "bridge/arm/orders.hpp"

namespace ajeeb::arm {

/// Keeps the firmware and the BoardRecord in agreement: wakes the arm, sees each transfer through,
/// and halts whenever it cannot be sure where a piece is. It knows nothing of games.
class Driver final : private Link::Listener {
 public:
  struct Setup {
    platform::Opener open;
    calibration::Calibration calibration;
    int speed_percent = 100;
    Limits limits = Limits::as_taught;
  };

  /// `on_event` is called whenever any answer below may have changed.
  Driver(platform::Scheduler& scheduler, Setup setup, BoardRecord& record, Observer& observer,
         std::function<void()> on_event);

  void connect() { link_.start(); }
  [[nodiscard]] const calibration::Calibration& calibration() const { return setup_.calibration; }
  // Both take effect in `get_ready`.
  void recalibrate(const calibration::Calibration& calibration);
  /// To at most `percent` of the full speed.
  void limit_speed(int percent);

  [[nodiscard]] bool online() const { return status_.has_value(); }
  /// Between the first attempt to connect and its outcome.
  [[nodiscard]] bool connecting() const { return link_.started() && !online() && fault_.empty(); }
  /// Why it is not online, if it has tried.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  /// Whether the firmware has lost the identity that it was last given.
  [[nodiscard]] bool was_reset() const {
    return online() && record_.identity != 0 && !is_ours(*status_);
  }
  /// Whether the firmware is moving or has yet to answer, or an order waits for the disk.
  [[nodiscard]] bool working() const;
  /// Whether the end of a transfer has yet to reach the disk.
  [[nodiscard]] bool saving_ending() const { return saving_ending_ != nullptr; }
  /// Whether the claw has closed on the piece of the record's `flight`.
  [[nodiscard]] bool has_fetched() const;
  /// Whether the arm is clear of the board: at rest, or never woken.
  [[nodiscard]] bool out_of_the_way() const;

  /// Whether one of the motions below may begin now. If only waking is missing, it sees to that.
  bool get_ready();
  /// When it is done, the record's `flight` is cleared and its `believed` board brought up to date.
  void carry(const Transfer& transfer);
  void park() { link_.send({firmware::Verb::park}); }
  void visit(const calibration::Pose& pose) { link_.send(visit_order(setup_.calibration, pose)); }
  void jog(const calibration::Stance& stance) { link_.send(jog_order(setup_.calibration, stance)); }

  /// The record says that the stop is unconfirmed, until the firmware reports it.
  void stop();
  /// For when someone else has heard that report.
  void confirm_stop();
  /// Whether the report may still come in time.
  [[nodiscard]] bool stopping() const { return stopping_.running(); }
  /// A transfer that was lost is taken to have been undone by the person.
  void resume();

 private:
  void on_status(const firmware::Status& status) override;
  void on_refusal(firmware::Verb verb, const std::string& reason) override;
  void on_lost(const std::string& cause) override;

  [[nodiscard]] bool is_ours(const firmware::Status& status) const;
  void renew_setup_orders();
  void save_ending();
  void notice_reset(const firmware::Status& status);
  void follow_flight(const firmware::Status& status);
  void keep_latch_in_step();
  void send_once_saved(const Order& order);
  /// Halts instead, if saving fails.
  void once_saved(std::function<void()> go_on);
  /// Gives up whatever waits for the disk.
  void withdraw_unsent();
  void halt(const std::string& reason);

  Setup setup_;
  int speed_limit_ = 100;
  std::vector<Order> setup_orders_;
  BoardRecord& record_;
  Observer& observer_;
  std::function<void()> on_event_;
  Link link_;
  platform::Timer poll_;
  platform::Timer stopping_;
  platform::Timer soon_;  ///< A save may end within a call from the owner, who hears of it later.
  std::shared_ptr<void> saving_;  ///< Held while something waits for the disk.
  std::optional<Order> unsent_;
  std::shared_ptr<void> saving_ending_;

  std::optional<firmware::Status> status_;
  std::string fault_;
  std::size_t setup_orders_sent_ = 0;
  bool was_moving_ = false;
  bool resume_wanted_ = false;
};

}  // namespace ajeeb::arm
