#pragma once

#include "bridge/host/state_folder.hpp"
#include "bridge/platform/threads.hpp"
#include "bridge/records/archive.hpp"
#include "bridge/robot/robot.hpp"

namespace ajeeb::host {

/// Writes the host's state and games to disk. It writes on a worker thread, one batch at a time, so
/// a slow disk delays only the callers that wait for a save.
class Saver {
 public:
  using OnSaved = robot::Observer::OnSaved;

  struct Callbacks {
    platform::Worker worker;
    /// Collects the state as it is now.
    std::function<SavedState()> snapshot;
    /// Whether a real arm is in use. If so, a failed save marks the state as outdated.
    std::function<bool()> has_real_arm;
    /// Reports a failure. Each kind is reported only once, until a save succeeds.
    std::function<void(const std::string&)> tell;
  };

  Saver(platform::Scheduler& scheduler, StateFolder folder, records::Archive& archive,
        Callbacks callbacks);
  Saver(const Saver&) = delete;
  Saver& operator=(const Saver&) = delete;
  /// Flushes pending writes without running their callbacks.
  ~Saver();

  /// Marks the present state as already on disk.
  void mark_as_saved() { on_disk_ = callbacks_.snapshot(); }
  /// Calls `on_saved` once the present state, or a later one, is on disk. If it already is, nothing
  /// is written.
  void save(OnSaved on_saved = [](const std::optional<std::string>&) {});
  /// Saves after a short delay. This is for changes that nothing waits for.
  void save_soon();

 private:
  /// A copy of everything that is to be written, and the result of writing it.
  struct Batch;

  [[nodiscard]] bool is_behind() const;
  [[nodiscard]] std::shared_ptr<Batch> make_batch();
  void start();
  void finish(const Batch& batch, const std::vector<OnSaved>& waiting);

  StateFolder folder_;
  records::Archive& archive_;
  Callbacks callbacks_;
  std::optional<SavedState> on_disk_;  ///< Empty during a save, and after a failed one.
  std::vector<OnSaved> waiting_;       ///< The callbacks of the next batch.
  platform::Timer delay_;
  bool state_failure_told_ = false;
  bool archive_failure_told_ = false;
  std::shared_ptr<void> writing_;
};

}  // namespace ajeeb::host
