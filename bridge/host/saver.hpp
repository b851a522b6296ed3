#pragma once

#include "bridge/host/state_folder.hpp"
#include "bridge/platform/threads.hpp"
#include "bridge/records/archive.hpp"
#include "bridge/robot/observer.hpp"

namespace ajeeb::host {

/// Keeps a host's state and games on disk. The writing is done beside the event loop, one copy at a
/// time, so a slow disk delays only what waits for a save.
class Saver {
 public:
  using OnSaved = robot::Observer::OnSaved;

  struct Callbacks {
    platform::Worker worker;
    /// Collects the state as it is now.
    std::function<SavedState()> snapshot;
    /// Whether a real board can change, so that a failure must leave the state marked as outdated.
    std::function<bool()> has_real_arm;
    /// Each kind of failure is told once, until a save succeeds.
    std::function<void(const std::string&)> tell;
  };

  Saver(platform::Scheduler& scheduler, StateFolder folder, records::Archive& archive,
        Callbacks callbacks);
  Saver(const Saver&) = delete;
  Saver& operator=(const Saver&) = delete;
  /// Saves what is left, and calls nobody.
  ~Saver();

  /// The state as it is now need not be written.
  void take_as_saved() { on_disk_ = callbacks_.snapshot(); }
  /// Answers once the state, as it is now or later, is on disk. Nothing is written if it is there.
  void save(OnSaved on_saved = [](const std::optional<std::string>&) {});
  /// For changes that nothing waits for.
  void save_soon();

 private:
  /// One copy of all that is to be written, and how that went.
  struct Batch;

  [[nodiscard]] bool is_behind() const;
  [[nodiscard]] std::shared_ptr<Batch> make_batch();
  void start();
  void finish(const Batch& batch, const std::vector<OnSaved>& waiting);

  StateFolder folder_;
  records::Archive& archive_;
  Callbacks callbacks_;
  std::optional<SavedState> on_disk_;  ///< Nothing while saving fails, or is under way.
  std::vector<OnSaved> waiting_;       ///< For the next batch.
  platform::Timer delay_;
  bool state_failure_told_ = false;
  bool archive_failure_told_ = false;
  std::shared_ptr<void> writing_;
};

}  // namespace ajeeb::host
