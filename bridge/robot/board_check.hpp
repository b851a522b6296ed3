#pragma once

#include "bridge/robot/plan.hpp"
#include "engine/chess/bitboard.hpp"

namespace ajeeb::robot {

/// What the board keeper needs from a sensor, in order to check the arm's work.
class BoardCheck {
 public:
  enum class Sight : std::uint8_t {
    none,     ///< The sensor is offline, so the arm works as it does without one.
    blocked,  ///< A hand or the arm itself is in the way.
    awaited,  ///< There has been no reading since the arm came to rest.
    read,     ///< There is a reading, but it has not been judged yet.
    agrees,   ///< The board matches the record.
    differs
  };

  virtual ~BoardCheck() = default;

  /// The board is not read while the arm is moving or has a transfer pending.
  virtual void on_motion(bool moving) = 0;
  /// Whether the arm must move out of the way before the board can be read.
  [[nodiscard]] virtual bool needs_clear_view() const = 0;
  [[nodiscard]] virtual Sight sight() const = 0;

  // For `BoardKeeper::check_transfer`.

  /// The squares on which the latest reading contradicts `layout`.
  [[nodiscard]] virtual chess::Bitboard contradictions(const Layout& layout) const = 0;
  /// Records that the board shows `layout`.
  virtual void confirm(const Layout& layout) = 0;
};

}  // namespace ajeeb::robot
