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

// Nothing is saved before the arm is let go.
TeachSession::TeachSession(platform::EventLoop& loop, host::StateFolder folder,
                           host::Settings settings, const calibration::Draft& draft)
    : folder_(std::move(folder)),
      settings_(std::move(settings)),
      lock_(required_lock(folder_)),
      state_(folder_.load()),
      stops_(loop, folder_.stop_socket(), settings_.arm.device(),
             host::stop_listener(folder_, [this]() -> host::Service& { return *this; })),
      teacher_(loop, draft,
               {settings_.arm, stops_.use_port(settings_.arm.device()), state_.hardware,
                *games::make_game(state_.game), *this}),
      server_(loop, folder_, *this, stops_) {}

std::string TeachSession::halt_text() const {
  const std::optional<robot::Halt>& halt = record().halt;
  return halt && halt->kind != robot::Notice::Kind::stopped ? to_text(record().halt_notices()) : "";
}

void TeachSession::stop() {
  teacher_.jog_controller().stop();
  write_state();
}

void TeachSession::resume() {
  write_state();
  teacher_.resume();
}

host::Welcome TeachSession::welcome() const { return {settings_, false}; }

host::Status TeachSession::status() const {
  host::Status status = host::saved_status(state_, settings_.arm.port);
  teacher_.add_to(status);
  return status;
}

std::string TeachSession::handle(games::ClientId /*visitor*/, const host::Request& request) {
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

// The console says how to go on. Only a stop that is not confirmed cannot wait for that.
void TeachSession::notify(const std::vector<robot::Notice>& notices) {
  if (!notices.empty() && notices.front().kind == robot::Notice::Kind::stop_unconfirmed)
    tell(to_text(notices));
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
