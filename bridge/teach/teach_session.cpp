#include "bridge/teach/teach_session.hpp"

#include "bridge/host/status.hpp"
#include "bridge/platform/log.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::teach {
namespace {

std::shared_ptr<void> required_lock(const host::StateFolder& folder) {
  std::shared_ptr<void> lock = folder.try_lock();
  if (!lock) {
    throw InputError("another bridge is running the table in " + folder.path().string() +
                     ". End it first: teaching needs the arm for itself");
  }
  return lock;
}

}  // namespace

TeachSession::TeachSession(platform::EventLoop& loop, host::StateFolder folder,
                           host::Settings settings, const calibration::Calibration& calibration)
    : folder_(std::move(folder)),
      settings_(std::move(settings)),
      lock_(required_lock(folder_)),
      state_(folder_.load()),
      stops_(loop, folder_.stop_socket(), settings_.arm.device(),
             host::stop_listener(folder_, [this]() -> host::Service& { return *this; })),
      jog_controller_(loop, arm_setup(loop, calibration), record(), *this),
      server_(loop, folder_, *this, stops_) {
  // Pieces are moved about in teaching, and slots may move too. Nothing is saved before the arm is
  // let go.
  if (settings_.arm.real()) state_.last_arm = {settings_.arm.port, settings_.arm.calibration};
  robot::BoardRecord& board = record();
  board.abandon_pending();
  board.storage.doubt_all();
  board.ask_to_confirm(games::make_game(state_.game)->now().layout);
}

robot::ServoArm::Setup TeachSession::arm_setup(platform::EventLoop& loop,
                                               const calibration::Calibration& calibration) {
  robot::ServoArm::Setup setup{stops_.use_port(settings_.arm.device()), calibration,
                               settings_.arm.speed_percent, robot::Limits::whole_range};
  if (settings_.arm.simulated()) {
    // Jogging and trying the grip are what the virtual board would call mishaps.
    robot::SimulatedArm& simulated =
        simulated_.emplace(loop, calibration, chess::empty_placement,
                           settings_.arm.simulation_speed, [](const std::string&) {});
    setup.open = [&simulated](platform::Receiver receiver) {
      return simulated.connect(std::move(receiver));
    };
  }
  return setup;
}

robot::BoardRecord& TeachSession::record() {
  std::optional<robot::BoardRecord>& board = state_.board(settings_.arm.simulated());
  return board ? *board : board.emplace();
}

void TeachSession::stop() {
  jog_controller_.stop();
  write_state();
}

void TeachSession::resume() {
  write_state();
  jog_controller_.resume();
}

host::Welcome TeachSession::welcome() const { return {settings_, false}; }

host::Status TeachSession::status() const {
  host::Status status = host::saved_status(state_, settings_.arm.port);
  status.port = settings_.arm.port;
  status.arm = jog_controller_.moving() ? robot::Activity::moving : robot::Activity::waiting;
  const auto& board = state_.board(settings_.arm.simulated());
  if (board && board->halt) status.arm = robot::Activity::halted;
  status.fault = jog_controller_.fault();
  status.message = robot::sentences(
      {"The arm is being calibrated.", board ? to_text(board->halt_notices()) : "", status.fault});
  return status;
}

std::string TeachSession::handle(table::Table::ClientId /*visitor*/, const host::Request& request) {
  if (std::holds_alternative<host::GetStatus>(request) ||
      std::holds_alternative<host::Watch>(request) || std::holds_alternative<host::Leave>(request))
    return "";
  const auto* const command = std::get_if<host::ArmCommand>(&request);
  if (command == nullptr || !(command->is<host::Stop>() || command->is<host::Resume>()))
    throw InputError("the arm is being calibrated");
  try {
    command->is<host::Stop>() ? stop() : resume();
  } catch (const std::runtime_error& error) {
    throw InputError(error.what());
  }
  return status().message;
}

void TeachSession::tell(const std::string& message) { log::info(message); }

// Only a stop's confirmation comes this way.
void TeachSession::on_change() {
  save([](const std::optional<std::string>& failure) {
    if (failure) log::detail(*failure);
  });
}

void TeachSession::save(OnSaved on_saved) {
  std::optional<std::string> failure;
  try {
    write_state();
  } catch (const std::runtime_error& error) {
    failure = error.what();
  }
  on_saved(failure);
}

void TeachSession::write_state() {
  if (settings_.arm.real()) folder_.save(state_, platform::Durability::survives_power_cut);
}

}  // namespace ajeeb::teach
