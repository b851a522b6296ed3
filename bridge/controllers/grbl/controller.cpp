#include "bridge/controllers/grbl/controller.hpp"

#include "bridge/controllers/grbl/gantry.hpp"
#include "bridge/controllers/grbl/simulated_grbl.hpp"
#include "bridge/platform/lines.hpp"

namespace ajeeb::controllers {
namespace grbl {
namespace {

class GrblStop final : public StopProtocol {
 public:
  explicit GrblStop(Write write) : write_(std::move(write)) {}

  // While it homes, stock GRBL is silent and obeys nothing but a reset.
  void send(platform::Milliseconds elapsed) override {
    constexpr platform::Milliseconds silence_before_reset{200};
    if (elapsed < silence_before_reset) {
      has_reset_ = false;
    } else if (!heard_ && !std::exchange(has_reset_, true)) {
      write_(std::string{soft_reset});
    }
    write_(std::string{feed_hold, status_query});
  }

  Reply receive(std::string_view bytes) override {
    Reply reply = Reply::nothing;
    lines_.feed(bytes, [&](const std::string& line) { reply = std::max(reply, read(line)); });
    return reply;
  }

 private:
  Reply read(const std::string& line) {
    using State = Report::State;
    heard_ = true;
    if (parse_code(line, "ALARM")) return Reply::stopped;
    const std::optional<Report> report = parse_report(line);
    if (!report) return is_welcome(line) ? Reply::running : Reply::nothing;
    // grblHAL and FluidNC answer while they home, but they too stop only for a reset.
    if (report->homing) write_(std::string{soft_reset});
    // A single report of rest may date from just before a line that starts a motion.
    const bool at_rest = report->state == State::idle || report->state == State::alarm;
    reports_at_rest_ = at_rest ? reports_at_rest_ + 1 : 0;
    return report->state == State::held || reports_at_rest_ >= 2 ? Reply::stopped : Reply::running;
  }

  Write write_;
  platform::LineSplitter lines_;
  bool heard_ = false;
  bool has_reset_ = false;
  int reports_at_rest_ = 0;  ///< Consecutive ones.
};

std::string describe_homing(const calibration::Calibration& /*calibration*/) {
  return "sends the gantry to its limit switches, so that it knows where it is.";
}

bool recognise(PortProbe& port) {
  return port.ask_for_line(std::string{status_query},
                           [](const std::string& line) { return parse_report(line).has_value(); });
}

std::string check(PortProbe& port, const std::optional<calibration::Calibration>& calibration) {
  Settings settings;
  port.ask_for_line("$$\n", [&](const std::string& line) {
    add_setting(settings, line);
    return line == "ok";
  });
  if (settings.empty()) return "GRBL answers, but is held or busy, so its settings are not checked";
  if (!calibration) return "GRBL answers";
  if (const std::string fault = settings_fault(settings, *calibration); !fault.empty())
    throw InputError(fault);
  return "GRBL answers, and its settings suit the calibration";
}

}  // namespace
}  // namespace grbl

const Controller grbl_controller{
    .name = "grbl",
    .title = "GRBL",
    .baud_rate = 115200,
    .can_drive = [](const calibration::Calibration& robot) { return !robot.has_servos(); },
    .describe_first_motion = grbl::describe_homing,
    .make_stop_protocol = construct<grbl::GrblStop>,
    .make_driver = construct<grbl::Gantry>,
    .make_simulation = construct<grbl::SimulatedGrbl>,
    .recognise = grbl::recognise,
    .check = grbl::check};

}  // namespace ajeeb::controllers
