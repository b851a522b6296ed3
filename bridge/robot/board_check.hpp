#pragma once

#include "bridge/robot/plan.hpp"
#include "engine/chess/bitboard.hpp"

namespace ajeeb::robot {

/// What the arm needs of a sensor of the board.
class BoardCheck {
 public:
  enum class Sight : std::uint8_t {
    none,     ///< The sensor is offline, and the arm works as it does without one.
    blocked,  ///< By a hand, or by the arm itself.
    awaited,  ///< There has been no reading since the arm came to rest.
    read,     ///< There is one, which has yet to be weighed.
    agrees,   ///< The board is as the record believes.
    differs
  };

  virtual ~BoardCheck() = default;

  /// The board is not read while the arm moves, or has a transfer in hand.
  virtual void on_motion(bool moving) = 0;
  /// Whether the arm must leave the board before that can be read.
  [[nodiscard]] virtual bool needs_clear_view() const = 0;
  [[nodiscard]] virtual Sight sight() const = 0;

  // For `BoardKeeper::check_transfer`.

  /// The squares that rule out `layout`.
  [[nodiscard]] virtual chess::Bitboard contradictions(const Layout& layout) const = 0;
  /// The board is taken to show `layout`.
  virtual void confirm(const Layout& layout) = 0;
};

}  // namespace ajeeb::robot
