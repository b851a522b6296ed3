#pragma once

#include <span>
#include <vector>

#include "engine/policy/inputs.hpp"
#include "engine/policy/shallow_search.hpp"

namespace ajeeb::policy {

/// A choice among moves, as the policy sees it: the inputs that are set for the position, and for
/// each move.
class Features {
 public:
  /// `scores` are those of `moves`, of which there is at least one.
  Features(const chess::Game& game, std::span<const chess::Move> moves,
           std::span<const ShallowScore> scores);

  [[nodiscard]] std::size_t moves() const { return ends_.size() - 1; }
  [[nodiscard]] std::span<const Input> of_position() const {
    return std::span(inputs_).first(ends_[0]);
  }
  [[nodiscard]] std::span<const Input> of_move(std::size_t index) const {
    return std::span(inputs_).subspan(ends_[index], ends_[index + 1] - ends_[index]);
  }

 private:
  std::vector<Input> inputs_;
  std::vector<std::size_t> ends_;
};

}  // namespace ajeeb::policy
