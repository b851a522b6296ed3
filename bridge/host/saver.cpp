#include "bridge/host/saver.hpp"

#include <utility>

#include "bridge/platform/log.hpp"

namespace ajeeb::host {

struct Saver::Batch {
  StateFolder folder;
  SavedState state;
  records::Archive::Games games;
  bool has_real_arm = false;
  std::optional<std::string> state_failure;
  std::optional<std::string> archive_failure;

  void write() {
    // A file that records a real board must not be left empty by a power cut.
    const auto durability = state.hardware.real_board ? platform::Durability::survives_power_cut
                                                      : platform::Durability::survives_kill;
    try {
      records::Archive::write(folder.games(), games, durability);
    } catch (const std::runtime_error& error) {
      archive_failure = error.what();
    }
    try {
      folder.save(state, durability);
    } catch (const std::runtime_error& error) {
      if (has_real_arm) folder.mark_outdated();
      state_failure = error.what();
    }
  }
};

Saver::Saver(platform::Scheduler& scheduler, StateFolder folder, records::Archive& archive,
             Callbacks callbacks)
    : folder_(std::move(folder)),
      archive_(archive),
      callbacks_(std::move(callbacks)),
      delay_(scheduler) {}

Saver::~Saver() {
  writing_.reset();
  try {
    if (!is_behind()) return;
    const std::shared_ptr<Batch> batch = make_batch();
    batch->write();
    if (batch->state_failure && !state_failure_told_)
      log::info("The game is not saved: " + *batch->state_failure + ".");
  } catch (const std::exception& error) {
    log::detail(error.what());
  }
}

void Saver::save(OnSaved on_saved) {
  if (!is_behind()) return on_saved(std::nullopt);
  waiting_.push_back(std::move(on_saved));
  if (!writing_) start();
}

// Writing after every change would slow down a fast game.
void Saver::save_soon() {
  constexpr platform::Milliseconds saving_delay{200};
  if (!delay_.running()) delay_.start(saving_delay, [this] { save(); });
}

bool Saver::is_behind() const {
  return callbacks_.snapshot() != on_disk_ || !archive_.unwritten().empty();
}

std::shared_ptr<Saver::Batch> Saver::make_batch() {
  on_disk_.reset();
  return std::make_shared<Batch>(
      Batch{folder_, callbacks_.snapshot(), archive_.unwritten(), callbacks_.has_real_arm()});
}

void Saver::start() {
  const std::shared_ptr<Batch> batch = make_batch();
  writing_ = callbacks_.worker(
      [batch] { batch->write(); },
      [this, batch, waiting = std::exchange(waiting_, {})] { finish(*batch, waiting); });
}

void Saver::finish(const Batch& batch, const std::vector<OnSaved>& waiting) {
  const std::shared_ptr<void> written = std::move(writing_);
  if (!batch.archive_failure) archive_.note_written(batch.games);
  if (!batch.state_failure) on_disk_ = batch.state;
  const auto report = [&](const std::optional<std::string>& failure, bool& told, const char* what) {
    if (!std::exchange(told, failure.has_value()) && failure)
      callbacks_.tell(what + *failure + ".");
  };
  report(batch.archive_failure, archive_failure_told_, "The game is not being kept as PGN: ");
  report(batch.state_failure, state_failure_told_, "The game is not being saved: ");

  // Callers that arrived during the write need no further one if nothing has changed since.
  std::vector<OnSaved> answered = waiting;
  if (!is_behind()) {
    answered.insert(answered.end(), waiting_.begin(), waiting_.end());
    waiting_.clear();
  }
  for (const OnSaved& on_saved : answered) {
    on_saved(batch.state_failure);
  }
  if (!waiting_.empty() && !writing_) start();
}

}  // namespace ajeeb::host
