#pragma once

#include "engine/checkers/position.hpp"
#include "engine/chess/history.hpp"

namespace ajeeb::checkers {

/// The first two are losses for the side to move. The others are draws.
enum class Ending : std::uint8_t { no_pieces, no_moves, third_repetition, forty_moves };

constexpr bool is_draw(Ending ending) { return ending > Ending::no_moves; }

class Game : public chess::History<Position> {
 public:
  using History::History;

  [[nodiscard]] std::optional<Ending> ending() const {
    if (position().own().empty()) return Ending::no_pieces;
    if (position().legal_moves().empty()) return Ending::no_moves;
    if (occurrences() >= 3) return Ending::third_repetition;
    if (position().idle_plies >= idle_plies_to_draw) return Ending::forty_moves;
    return std::nullopt;
  }
};

}  // namespace ajeeb::checkers
