#pragma once

#include <filesystem>

#include "bridge/host/saved_state.hpp"
#include "bridge/platform/files.hpp"
#include "bridge/stop/client.hpp"

namespace ajeeb::host {

/// Where one table keeps its files.
class StateFolder {
 public:
  explicit StateFolder(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path log() const { return path_ / "bridge.log"; }
  [[nodiscard]] std::filesystem::path socket() const { return path_ / "control.sock"; }

  [[nodiscard]] std::filesystem::path stop_socket() const { return path_ / "stop.sock"; }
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

  /// The real arm's port stands in a small file of its own, so that a stop needs no other. An empty
  /// one removes the file, and so does a failure to write it.
  void note_port(const stop::ArmPort& port) const;
  /// How a stop reaches this table's arm.
  [[nodiscard]] stop::Route stop_route() const;

 private:
  [[nodiscard]] std::filesystem::path port_file() const { return path_ / "port.json"; }
  /// Empty if the game is played on no real arm. Throws InputError.
  [[nodiscard]] stop::ArmPort find_port() const;
  [[nodiscard]] std::filesystem::path state_file() const { return path_ / "state.json"; }
  [[nodiscard]] std::filesystem::path outdated_mark() const { return path_ / "outdated"; }

  std::filesystem::path path_;
};

}  // namespace ajeeb::host
