#pragma once

#include "bridge/controllers/grbl/program.hpp"
#include "bridge/controllers/grbl/protocol.hpp"
#include "bridge/robot/driver.hpp"

namespace ajeeb::controllers::grbl {

/// The driver for a gantry that runs GRBL 1.1, grblHAL or FluidNC. GRBL's lines have no sequence
/// numbers or checksums, and it does not remember a transfer. So it is sent one step at a time,
/// each once it has reported the end of the previous one. If a reset or a lost port interrupts a
/// transfer, a person has to put the piece right.
class Gantry final : public robot::Driver {
 public:
  Gantry(platform::Scheduler& scheduler, Setup setup, Context context);

  [[nodiscard]] bool online() const override { return state_.has_value(); }
  [[nodiscard]] bool was_reset() const override {
    return online() && record_.identity != 0 && !homed_;
  }

  void park() override;
  [[nodiscard]] bool working() const override;
  [[nodiscard]] bool moving() const override;
  [[nodiscard]] bool has_fetched() const override { return record_.pending && fetched_; }
  [[nodiscard]] bool out_of_the_way() const override;
  [[nodiscard]] std::optional<calibration::FullPose> look_up_pose() override;

  void visit(const calibration::FullPose& to) override;
  void jog(const calibration::FullPose& from, const calibration::FullPose& to) override;

 private:
  using State = Report::State;
  enum class Job : std::uint8_t { setting_up, transfer, parking, other };

  std::unique_ptr<platform::Channel> open_port(OnEnd on_end) override;
  void on_opened() override { ask_for_report(); }
  void on_lost() override;
  void on_line(const std::string& line);
  void on_report(const Report& report);

  /// Does nothing while the port is closed.
  void write(std::string_view bytes);
  /// Sends a real-time command, followed by a status query.
  void send(char byte);
  void ask_for_report() { write({&status_query, 1}); }
  void poll();

  bool prepare() override;
  void begin_transfer(const Transfer& transfer) override;
  void send_stop() override;
  void drop_unsent() override;
  void sync_stop_latch() override;
  void release_hold();
  void reset_controller();
  void await_release();

  [[nodiscard]] bool is_doing(Step::Kind kind) const {
    return begun_ && program_.front().kind == kind;
  }
  [[nodiscard]] bool may_continue() const { return begun_ && !record_.halt && !resume_wanted_; }
  void run(Job job, Program program);
  void begin_step();
  void send_next_line();
  void on_answer();
  void end_homing(const calibration::Pose& position);
  void end_step();
  void await_progress();
  void try_step_again();
  void drop_program();
  /// Call this when GRBL has lost its position or abandoned the step. `cause` is in full sentences.
  void abort_job(const std::string& cause);

  platform::Timer polling_;
  int polls_unanswered_ = 0;
  platform::Timer stalled_;
  /// Runs while a report could still date from before a cycle start or a reset.
  platform::Timer releasing_;
  bool state_is_stale_ = false;  ///< Until a report arrives after `releasing_` has ended.

  std::optional<State> state_;
  std::optional<calibration::Pose> position_;
  Settings settings_;
  bool homed_ = false;
  bool parked_ = false;
  bool gripping_ = false;
  bool fetched_ = false;

  Job job_ = Job::other;
  Program program_;
  bool begun_ = false;  ///< The program's first step has been sent.
  // The state of that step.
  std::deque<std::string> lines_;  ///< The first line is waiting for its answer.
  bool modes_confirmed_ = false;
  int reports_at_rest_ = 0;
  int tries_ = 0;
};

}  // namespace ajeeb::controllers::grbl
