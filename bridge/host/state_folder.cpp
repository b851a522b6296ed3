#include "bridge/host/state_folder.hpp"

#include <fmt/core.h>

#include "bridge/host/json_members.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::host {

namespace {

constexpr int port_file_version = 2;

SavedState read_state(const std::filesystem::path& file) {
  constexpr std::size_t largest_megabytes = 16;
  if (!std::filesystem::exists(file)) return {};
  const std::string text = text::read_bytes(file, largest_megabytes);
  try {
    return parse_saved_state(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "cannot use {}: {}. To start afresh, move that file away and set up the start position",
        file.string(), error.what()));
  }
}

}  // namespace

std::shared_ptr<void> StateFolder::try_lock() const {
  platform::make_private_folder(path_);
  return platform::try_lock_file(path_ / "lock");
}

SavedState StateFolder::load() const {
  SavedState state = read_state(state_file());
  if (std::filesystem::exists(outdated_mark())) {
    robot::BoardRecord& board = state.hardware.ensure_board(false);
    board.ask_for_set_up(board.last_target());
    board.storage.doubt_all();
    state.pgn_name.clear();  // Other games may have been played since.
  }
  return state;
}

void StateFolder::save(const SavedState& state, platform::Durability durability) const {
  platform::replace_file(state_file(), to_json(state), durability);
  std::filesystem::remove(outdated_mark());
}

void StateFolder::note_port(const stop::ArmPort& port) const {
  try {
    if (!port.device.empty()) {
      const boost::json::object object{
          {"version", port_file_version}, {"port", port.device}, {"controller", port.controller}};
      return platform::replace_file(port_file(), boost::json::serialize(object) + '\n',
                                    platform::Durability::survives_kill);
    }
  } catch (const std::runtime_error&) {  // The saved state names the port too.
  }
  std::error_code ignored;
  std::filesystem::remove(port_file(), ignored);
}

stop::ArmPort StateFolder::find_port() const {
  try {
    const auto file = JsonMembers::of_file(text::read_bytes(port_file(), 1), port_file_version);
    // Version 1 names no controller.
    return {file.get<std::string>("port"), file.find<std::string>("controller").value_or("")};
  } catch (const InputError&) {  // No real arm has been opened, or an older release opened it.
  }
  try {
    return {read_state(state_file()).hardware.last_arm.value_or(RealArm()).port};
  } catch (const std::runtime_error&) {
    throw InputError(state_file().string() +
                     " cannot be read, so the arm's port is unknown. Name it with --port");
  }
}

stop::Route StateFolder::stop_route() const {
  return {stop_socket(), [folder = *this] { return folder.find_port(); }};
}

void StateFolder::mark_outdated() const { platform::try_leave_mark(outdated_mark()); }

}  // namespace ajeeb::host
