#pragma once

#include "engine/search/team.hpp"

namespace ajeeb::search {

/// The full search of chess, with the character's network updated move by move.
class NetworkPlayer final : public Searcher {
 public:
  std::vector<Line> search(const Task& task) override;
  eval::Terms explain(const Task& task) override;

 private:
  Team team_;
};

}  // namespace ajeeb::search
