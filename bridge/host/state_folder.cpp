#include "bridge/host/state_folder.hpp"

#include <fmt/core.h>

#include "engine/text/encoding.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::host {

namespace {

SavedState read_state(const std::filesystem::path& file) {
  constexpr std::size_t largest_megabytes = 16;
  if (!std::filesystem::exists(file)) return {};
  std::string text = text::read_bytes(file, largest_megabytes);
  // Its paths are bytes, so it is decoded only if an editor has saved it with a mark.
  if (text.starts_with("\xEF\xBB\xBF") || text::is_utf16(text)) text = text::decode(text);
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
    arm::BoardRecord& board = state.real_board ? *state.real_board : state.real_board.emplace();
    board.ask_to_confirm(board.last_target());
    board.storage.doubt_all();
  }
  return state;
}

void StateFolder::save(const SavedState& state, platform::Durability durability) const {
  platform::replace_file(state_file(), to_json(state), durability);
  std::filesystem::remove(outdated_mark());
}

void StateFolder::mark_outdated() const { platform::try_leave_mark(outdated_mark()); }

}  // namespace ajeeb::host
