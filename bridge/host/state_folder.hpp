#pragma once

#include <filesystem>

#include "bridge/host/saved_state.hpp"
#include "bridge/platform/files.hpp"

namespace ajeeb::host {

/// Where one table keeps its files.
class StateFolder {
 public:
  explicit StateFolder(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path log() const { return path_ / "bridge.log"; }
  [[nodiscard]] std::filesystem::path socket() const { return path_ / "control.sock"; }

  [[nodiscard]] std::filesystem::path games() const { return path_ / "games"; }

  /// The right to host the table, while the result is held. Null if another process has it. Throws
  /// std::runtime_error.
  [[nodiscard]] std::shared_ptr<void> try_lock() const;

  /// Throws InputError for a file that cannot be read whole, and leaves it as it is.
  [[nodiscard]] SavedState load() const;
  /// Throws std::runtime_error.
  void save(const SavedState& state, platform::Durability durability) const;
  /// The real board may change while it cannot be saved. Until a save succeeds, `load` then puts it
  /// in doubt.
  void mark_outdated() const;

 private:
  [[nodiscard]] std::filesystem::path state_file() const { return path_ / "state.json"; }
  [[nodiscard]] std::filesystem::path outdated_mark() const { return path_ / "outdated"; }

  std::filesystem::path path_;
};

}  // namespace ajeeb::host
