#include "bridge/host/sensor_setup.hpp"

#include "bridge/platform/lines.hpp"
#include "bridge/platform/overloaded.hpp"
#include "bridge/sensor/dgt_board.hpp"
#include "bridge/sensor/reed_board.hpp"
#include "engine/chess/fen.hpp"

namespace ajeeb::host {
namespace {

/// A simulated arm moves no real piece, and a real one no simulated piece.
robot::BoardKeeper* arm_watched(const Settings& settings, RobotSetup& robot) {
  return settings.arm.simulated() == (settings.sensor.kind == SensorSettings::Kind::sim)
             ? robot.keeper()
             : nullptr;
}

std::optional<sensor::Corners> corners_for(const SensorSettings& settings,
                                           const SavedState& state) {
  if (!settings.corners.empty()) return sensor::parse_corners(settings.corners);
  if (state.camera && state.camera->source == settings.source)
    return sensor::parse_corners(state.camera->corners);
  return std::nullopt;
}

}  // namespace

void require_room_for_switches(const calibration::Calibration& calibration) {
  constexpr std::array pins_of_switches = {3, 4, 7, 8, 14, 15, 16, 17};
  const std::string cure =
      ". Give the switches an Arduino of their own, and name it as reed:DEVICE";
  if (calibration.is_gantry()) throw InputError("GRBL cannot read a reed board" + cure);
  std::vector<int> pins(calibration.pins.begin(),
                        calibration.pins.begin() + calibration.joint_count());
  pins.push_back(calibration.gripper.pin);
  if (const auto shared = std::ranges::find_first_of(pins, pins_of_switches); shared != pins.end())
    throw InputError("the arm has pin " + std::to_string(*shared) + ", which a reed board needs" +
                     cure);
}

platform::Command camera_command(std::vector<std::string> arguments) {
  platform::Command command = platform::sibling_command("ajeeb-camera");
  try {
    platform::check_runnable(command);
  } catch (const std::runtime_error&) {
    throw InputError(
        "this Ajeeb was built without OpenCV, which a camera needs. docs/sensors.md says how to "
        "add it");
  }
  command.arguments = std::move(arguments);
  return command;
}

SensorSetup::SensorSetup(platform::Scheduler& scheduler, const Settings& settings,
                         const SensorDevices& devices, const Context& context)
    : settings_(settings.sensor),
      current_game_(context.current_game),
      state_(context.state),
      arm_(arm_watched(settings, context.robot)),
      monitor_(scheduler,
               [&](sensor::BoardSensor::Listener listener) {
                 return make_sensor(scheduler, devices, context, std::move(listener));
               },
               {context.current_game, context.session, arm_, context.observer}) {}

std::unique_ptr<sensor::BoardSensor> SensorSetup::make_sensor(
    platform::Scheduler& scheduler, const SensorDevices& devices, const Context& context,
    sensor::BoardSensor::Listener listener) {
  const std::string& source = settings_.source;
  if (settings_.kind == SensorSettings::Kind::camera) {
    return std::make_unique<sensor::CameraSensor>(
        scheduler, devices.camera(source), corners_for(settings_, state_), std::move(listener));
  }
  if (settings_.kind == SensorSettings::Kind::dgt) {
    return std::make_unique<sensor::DgtBoard>(
        scheduler, devices.serial_port(source, sensor::DgtBoard::baud_rate), std::move(listener));
  }
  if (settings_.kind == SensorSettings::Kind::reed) {
    const platform::Opener open =
        source.empty() ? context.arm_port
                       : std::bind_front(platform::open_in_lines,
                                         devices.serial_port(source, firmware::baud_rate));
    return std::make_unique<sensor::ReedBoard>(scheduler, open, std::move(listener));
  }
  auto simulated = std::make_unique<sensor::SimulatedSensor>(
      scheduler, devices.camera(std::string(sensor::drawn_source)), std::move(listener),
      context.robot.virtual_board(), current_game_.game().now().layout);
  simulated_ = simulated.get();
  return simulated;
}

void SensorSetup::on_change() {
  if (simulated_ != nullptr && arm_ != nullptr) {
    const std::optional<robot::PendingTransfer>& pending = arm_->record().pending;
    const chess::Square* const over =
        pending ? std::get_if<chess::Square>(arm_->has_fetched() ? &pending->transfer.to
                                                                 : &pending->transfer.from)
                : nullptr;
    simulated_->follow_arm(over != nullptr ? std::optional(*over) : std::nullopt);
  }
  monitor_.on_change();
}

sensor::SimulatedSensor& SensorSetup::simulated() const {
  if (simulated_ == nullptr)
    throw InputError("only the simulated board's pieces can be moved from here");
  if (arm_ != nullptr && arm_->record().pending)
    throw InputError("the arm is moving a piece; wait for it");
  return *simulated_;
}

std::string SensorSetup::handle(const SensorCommand& command) {
  if (std::holds_alternative<GetPreview>(command)) return to_json(monitor_.sensor().preview());
  std::visit(
      Overloaded{[](GetPreview) {},
                 [&](const SetCorners& given) {
                   const sensor::Corners corners = sensor::parse_corners(given.corners);
                   monitor_.sensor().set_corners(corners);
                   if (settings_.kind == SensorSettings::Kind::camera)
                     state_.camera = {settings_.source, sensor::to_text(corners)};
                 },
                 [&](const MoveSimulated& move) { simulated().move(move.from, move.to); },
                 [&](KnockOver knock) { simulated().knock_over(knock.square); },
                 [&](ArrangeSimulated arrange) {
                   const games::Game& game = current_game_.game();
                   simulated().arrange(game.snapshot(arrange.start ? 0 : game.plies()).layout);
                 }},
      command);
  return "";
}

void SensorSetup::add_to(Status& status) const {
  status.sensor = monitor_.state();
  status.sensor_kind = text::name_in(SensorSettings::kind_names, settings_.kind);
  if (arm_ == nullptr) status.board = chess::to_fen(monitor_.believed());
  if (const std::optional<robot::Notice>& notice = monitor_.notice()) {
    status.notices.push_back(*notice);
    status.message = robot::sentences({status.message, to_text(*notice)});
  }
}

}  // namespace ajeeb::host
