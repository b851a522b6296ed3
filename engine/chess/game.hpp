#pragma once

#include <optional>
#include <string_view>

#include "engine/chess/history.hpp"
#include "engine/chess/position.hpp"

namespace ajeeb::chess {

enum class Ending : std::uint8_t {
  checkmate,
  stalemate,
  insufficient_material,
  fivefold_repetition,
  seventy_five_moves,
  threefold_repetition,  ///< Has to be claimed.
  fifty_moves,           ///< Has to be claimed.
};

[[nodiscard]] std::string_view name_of(Ending ending);

class Game : public History<Position> {
 public:
  using History::History;

  /// Why the game is over, or could be claimed to be, in the present position.
  [[nodiscard]] std::optional<Ending> ending() const;
};

}  // namespace ajeeb::chess
