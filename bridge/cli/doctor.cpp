#include <fmt/core.h>

#include <iostream>

#include "bridge/cli/context.hpp"
#include "bridge/cli/port_probe.hpp"
#include "bridge/host/status.hpp"
#include "bridge/platform/child_process.hpp"
#include "bridge/platform/paths.hpp"
#include "bridge/platform/serial_port.hpp"
#include "bridge/players/uci_engine.hpp"
#include "bridge/robot/servo/commands.hpp"
#include "bridge/robot/wording.hpp"
#include "bridge/sensor/table/sensor_table.hpp"
#include "calibration/check/check.hpp"
#include "calibration/file/reader.hpp"

namespace ajeeb::cli {
namespace {

/// Each check returns what it has found, or throws std::runtime_error with the cause and the cure.
class Doctor {
 public:
  explicit Doctor(Context& context) : context_(context), settings_(context.settings) {}

  /// Returns whether all is well.
  bool examine() {
    const std::vector<std::string> ports = platform::list_serial_ports();
    print("ports",
          ports.empty()
              ? "none. If a board is plugged in, see 'Finding the port' in docs/building.md"
              : text::join(ports, ", "));
    for (const sensor::Finding& found : sensor::list_sensor_devices())
      print(found.topic, found.text);
    run("state", &Doctor::check_state);
    run("calibration", &Doctor::check_calibration);
    run("robot", &Doctor::check_robot);
    run("sensor", &Doctor::check_sensor);
    run("engine", &Doctor::check_engine);
    return all_well_;
  }

 private:
  static void print(std::string_view topic, const std::string& finding) {
    std::cout << topic << ": " << text::one_line(finding) << std::endl;
  }

  void run(std::string_view topic, std::string (Doctor::*check)()) {
    try {
      print(topic, (this->*check)());
    } catch (const std::runtime_error& error) {
      all_well_ = false;
      print(topic, std::string("FAULT: ") + error.what());
    }
  }

  std::string check_state() {
    std::string folder = context_.folder.path().string();
    host::Client client(context_.loop, context_.folder, {});
    if (!client.try_connect()) {
      static_cast<void>(context_.folder.load());
      return folder;
    }
    running_ = client.ask(host::GetStatus{}).status;
    running_settings_ = client.welcome().settings;
    return folder + ", where a bridge is running";
  }

  std::string check_calibration() {
    if (settings_.arm.calibration.empty()) {
      if (settings_.arm.real())
        throw InputError(
            "a real robot needs one. Teach it with 'ajeeb-bridge calibrate', and name the file "
            "with --calibration");
      return "none is named";
    }
    calibration_ = calibration::load(settings_.arm.calibration);
    return robot::sentences({fmt::format("{} passes, and its mechanism is {}.",
                                         settings_.arm.calibration, calibration_->mechanism->name),
                             caution_about(*calibration_)});
  }

  std::string check_robot() {
    const host::ArmSettings& arm = settings_.arm;
    if (running_ && (!context_.line.has("port") || platform::same_file(arm.port, running_->port))) {
      if (!running_->fault.empty()) throw InputError(running_->fault);
      return "the running bridge has it. " + describe(running_settings_.arm);
    }
    if (!arm.real()) return describe(arm) + " To check a real one, name its --port.";
    const PortProbe probe = probe_port(context_.loop, arm.port);
    if (probe.controller == PortProbe::Controller::none)
      throw InputError("nothing answers on " + arm.port +
                       ". Flash Ajeeb's firmware for an arm, or GRBL 1.1 for a gantry");
    if (calibration_ &&
        calibration_->has_servos() == (probe.controller == PortProbe::Controller::grbl)) {
      throw InputError(!calibration_->has_servos()
                           ? "the calibration is a gantry's, but this board "
                             "runs Ajeeb's firmware. Flash GRBL 1.1"
                           : "the calibration is a servo arm's, but this "
                             "board runs GRBL. Flash Ajeeb's firmware");
    }
    return probe.controller == PortProbe::Controller::grbl ? check_grbl(probe.settings)
                                                           : check_firmware(probe.controller);
  }

  [[nodiscard]] std::string check_grbl(const robot::grbl::Settings& settings) const {
    if (settings.empty())
      return "GRBL answers, but is held or busy, so its settings are not checked";
    if (!calibration_) return "GRBL answers";
    if (const std::string fault = robot::grbl::settings_fault(settings, *calibration_);
        !fault.empty())
      throw InputError(fault);
    return "GRBL answers, and its settings suit the calibration";
  }

  [[nodiscard]] std::string check_firmware(PortProbe::Controller controller) const {
    if (controller == PortProbe::Controller::firmware) return "this release's firmware answers";
    const bool needs_more = calibration_ && robot::needs_pins(*calibration_);
    if (needs_more || uses_arm_port(settings_.sensor))
      throw InputError(
          "its firmware is too old for this set-up. Flash it again, with scripts/flash");
    return "an earlier release's firmware answers, which will do. The page cannot show its true "
           "pose";
  }

  std::string check_sensor() {
    if (running_ && running_->sensor != sensor::State::none) {
      if (running_->sensor != sensor::State::offline) return "the running bridge has it";
      throw InputError(running_->message.empty()
                           ? "it has not answered the running bridge yet. Try again in a moment"
                           : running_->message);
    }
    const sensor::Finding found =
        sensor::check_sensor(context_.loop, settings_.sensor, calibration_);
    if (!found.ok) throw InputError(found.text);
    return found.text;
  }

  std::string check_engine() {
    std::optional<std::string> failure;
    players::UciEngine engine(
        context_.loop, platform::spawner(context_.loop, settings_.engine),
        {[&] { failure = ""; }, [&](const std::string& cause) { failure = cause; },
         [](const std::string&) {}});
    engine.start();
    context_.loop.run_until([&] { return failure.has_value(); });
    if (failure != "")
      throw InputError(failure.value_or("interrupted") + ". Name a UCI engine with --engine");
    return engine.profile().value().name() + " answers";
  }

  Context& context_;
  host::Settings settings_;
  std::optional<calibration::Calibration> calibration_;
  std::optional<host::Status> running_;
  host::Settings running_settings_;
  bool all_well_ = true;
};

}  // namespace

int run_doctor(Context& context) { return Doctor(context).examine() ? exit_done : exit_failed; }

}  // namespace ajeeb::cli
