#pragma once

#include "bridge/session/scene.hpp"

namespace ajeeb::web {

/// Leaves out of each scene the entries that the pages are sure to have.
///
/// A page that is behind is sent only the last message of each topic. So the scenes are sent in
/// runs, each under a topic of its own. A scene leaves out the entries that it has in common with
/// the last scene of the previous run, and with every scene since then.
class SceneUpdates {
 public:
  struct Update {
    session::Scene scene;
    std::string topic;
  };

  /// `now` is the scene that follows `before`.
  [[nodiscard]] Update next(const session::Scene& before, const session::Scene& now) {
    constexpr std::size_t most_repeated_entries = 8;
    known_ = std::min(known_, count_common(before.view.entries, now.view.entries));
    Update update{now.without_first_entries(known_), "scene " + std::to_string(run_)};
    if (update.scene.view.entries.size() >= most_repeated_entries) end_run(now);
    return update;
  }

  /// Call this when a page is sent the whole of the latest scene, so that no later scene can
  /// overtake that message.
  void end_run(const session::Scene& latest) {
    known_ = latest.view.entries.size();
    ++run_;
  }

 private:
  std::size_t known_ = 0;
  std::uint64_t run_ = 0;
};

}  // namespace ajeeb::web
