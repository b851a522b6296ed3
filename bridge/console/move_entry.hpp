#pragma once

#include "bridge/session/scene.hpp"

namespace ajeeb::console {

/// A move that is typed a square at a time, in a game whose squares are numbered.
class MoveEntry {
 public:
  /// Returns the move to play, or nothing if more squares are needed.
  std::optional<std::string> add(const std::string& typed, const session::Scene& scene);
  void clear() { path_.clear(); }

  [[nodiscard]] const std::vector<std::string>& path() const { return path_; }

 private:
  std::vector<std::string> path_;
};

}  // namespace ajeeb::console
