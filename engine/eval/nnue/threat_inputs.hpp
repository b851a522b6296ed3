// The network's inputs for what attacks what. They depend on lines and blockers, which a network
// would need far more games to learn from squares alone. Only about four are active at once, so
// they are found afresh for each evaluation. docs/developers/training-formats.md defines them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/chess/board.hpp"

namespace ajeeb::eval {

/// A range of inputs, with one for each combination of a subject and up to three facts about it.
struct InputGroup {
  int first;
  int subjects;
  std::array<int, 3> facts;  ///< How many values each can have.

  [[nodiscard]] constexpr int end() const { return input(subjects, 0); }
  [[nodiscard]] constexpr int input(int subject, int a, int b = 0, int c = 0) const {
    return first + ((subject * facts[0] + a) * facts[1] + b) * facts[2] + c;
  }
};

namespace threat_groups {

inline constexpr InputGroup attacked_man{0, 10, {5, 4, 2}};
inline constexpr InputGroup safe_check{attacked_man.end(), 8, {4, 3, 1}};
inline constexpr InputGroup next_attack{safe_check.end(), 2, {6, 1, 1}};
inline constexpr InputGroup pin{next_attack.end(), 6, {5, 2, 1}};
inline constexpr InputGroup passed_pawn{pin.end(), 12, {4, 4, 6}};

inline constexpr std::array all = {attacked_man, safe_check, next_attack, pin, passed_pawn};

}  // namespace threat_groups

/// The active inputs of a position, as the side to move sees it.
class ThreatInputs {
 public:
  static constexpr auto count = static_cast<std::size_t>(threat_groups::all.back().end());
  /// Each of 30 men can be attacked, and can pin or be passed. The other groups give 18 at most.
  static constexpr std::size_t most_active = 2 * 30 + 18;

  ThreatInputs(const chess::Board& board, chess::Color mover);

  [[nodiscard]] std::span<const std::uint16_t> active() const { return {inputs_.data(), size_}; }

 private:
  std::array<std::uint16_t, most_active> inputs_;
  std::size_t size_;
};

}  // namespace ajeeb::eval
