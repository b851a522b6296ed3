#pragma once

#include "bridge/robot/plan.hpp"

namespace ajeeb::robot {

/// Someone at the board who does at once whatever a person would be asked to: the simulated person.
class SimulatedPerson {
 public:
  virtual ~SimulatedPerson() = default;

  /// Changes one square, and no other.
  virtual void put(Square square, Piece piece) = 0;
  /// Sets up the whole board, and empties the claw.
  virtual void arrange(const Layout& layout) = 0;
  /// Fills the slots so.
  virtual void stock(const Storage& storage) = 0;
};

}  // namespace ajeeb::robot
