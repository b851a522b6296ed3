#include "bridge/host/state_folder.hpp"

#include <fmt/core.h>

#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::host {

std::shared_ptr<void> StateFolder::try_lock() const {
  platform::make_private_folder(path_);
  return platform::try_lock_file(path_ / "lock");
}

SavedState StateFolder::load() const {
  constexpr std::size_t largest_megabytes = 16;
  if (!std::filesystem::exists(state_file())) return {};
  const std::string text = text::read_file(state_file(), largest_megabytes);
  try {
    return parse_saved_state(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "cannot use {}: {}. To start afresh, move that file away and set up the start position",
        state_file().string(), error.what()));
  }
}

void StateFolder::save(const SavedState& state, platform::Durability durability) const {
  platform::replace_file(state_file(), to_json(state), durability);
}

}  // namespace ajeeb::host
