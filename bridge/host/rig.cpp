#include "bridge/host/rig.hpp"

#include "bridge/platform/serial_port.hpp"
#include "calibration/default_profile.hpp"
#include "calibration/file.hpp"
#include "engine/chess/fen.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::host {
namespace {

calibration::Calibration calibration_for(const ArmSettings& settings) {
  if (!settings.calibration.empty()) return calibration::load(settings.calibration);
  if (settings.simulated()) return calibration::default_profile();
  throw InputError(
      "a real arm does not move without a calibration. Name one with --calibration, or 'Arm "
      "Calibration' in a GUI");
}

Status status_of(const table::Game& game, const std::optional<arm::BoardRecord>& board,
                 const std::string& port) {
  return {.fen = game.fen(),
          .board = chess::to_fen(board ? board->believed : table::initial_layout()),
          .port = port,
          .behind = board ? board->targets.size() : 0,
          .message =
              board ? arm::sentences({board->halt, board->flight_warning(), board->prompt()}) : ""};
}

}  // namespace

Rig::Rig(platform::EventLoop& loop, ArmSettings settings, table::Table& table, SavedState& state,
         arm::Observer& observer)
    : loop_(loop),
      settings_(std::move(settings)),
      table_(table),
      state_(state),
      observer_(observer) {
  if (settings_.absent()) return;
  arm::Driver::Setup setup{.speed_percent = settings_.speed_percent};
  try {
    setup.calibration = calibration_for(settings_);
  } catch (const InputError& error) {
    fault_ = std::string("The arm is offline: ") + error.what() + ".";
    return;
  }

  std::optional<arm::BoardRecord>& record =
      settings_.simulated() ? state.simulated_board : state.real_board;
  if (!record) record.emplace();
  if (settings_.simulated()) {
    set_up_simulated(setup);
  } else {
    setup.open = [this](platform::Receiver receiver) { return open_port(std::move(receiver)); };
  }
  mirror_.emplace(loop, std::move(setup), *record, observer, table.game(),
                  simulated_ ? &simulated_->board() : nullptr);
  table_.add(*mirror_);
}

Rig::~Rig() {
  if (mirror_) table_.remove(*mirror_);
}

void Rig::set_up_simulated(arm::Driver::Setup& setup) {
  // The virtual board is laid out afresh, so no piece is in the claw.
  state_.simulated_board->flight.reset();
  simulated_.emplace(loop_, setup.calibration, state_.simulated_board->believed,
                     settings_.simulation_speed, [this](const std::string& mishap) {
                       ++mishaps_;
                       observer_.tell("The simulated arm went wrong: " + mishap + ".");
                     });
  setup.open = [this](platform::Receiver receiver) {
    return simulated_->connect(std::move(receiver));
  };
}

std::unique_ptr<platform::Channel> Rig::open_port(platform::Receiver receiver) {
  return platform::open_serial_port(loop_, settings_.port, firmware::baud_rate,
                                    std::move(receiver));
}

std::string Rig::stop() {
  if (mirror_ || !settings_.real()) return required_mirror().stop();

  // The firmware may be finishing another process's transfer, and a stop needs no calibration.
  if (!state_.real_board) state_.real_board.emplace();
  if (state_.real_board->halt.empty()) state_.real_board->halt = arm::stopped_on_request;
  try {
    stop_port_.reset();
    stop_port_ = open_port({[](const std::string&) {}, [](const std::string&) {}});
  } catch (const std::runtime_error& error) {
    throw InputError(std::string("the stop cannot reach the arm: ") + error.what());
  }
  stop_port_->write({&firmware::stop_byte, 1});
  return state_.real_board->halt;
}

arm::ArmMirror& Rig::required_mirror() {
  if (!mirror_) throw InputError(fault_.empty() ? describe(settings_) : fault_);
  return *mirror_;
}

Status Rig::status() const {
  Status status =
      status_of(table_.game(), settings_.simulated() ? state_.simulated_board : state_.real_board,
                settings_.port);
  status.mishaps = mishaps_;
  if (simulated_) status.board = chess::to_fen(simulated_->board().layout());
  if (mirror_) {
    status.arm = mirror_->activity();
    status.settled = mirror_->settled();
  }
  status.fault = mirror_ ? mirror_->fault() : fault_;
  status.message = mirror_ ? mirror_->message() : fault_;
  return status;
}

std::string describe(const ArmSettings& settings) {
  if (settings.absent()) return "There is no arm: the port is 'none'.";
  return settings.simulated() ? "The arm is simulated: nothing real will move."
                              : "The arm is a real one, on " + settings.port + ".";
}

Status saved_status(const SavedState& state, const std::optional<std::string>& port) {
  const bool simulated = port ? port == simulated_port : !state.real_board;
  return status_of(*table::make_game(state.game),
                   simulated ? state.simulated_board : state.real_board,
                   std::string(simulated ? simulated_port : no_port));
}

}  // namespace ajeeb::host
