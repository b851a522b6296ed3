#pragma once

#include "bridge/platform/scheduler.hpp"
#include "bridge/robot/plan.hpp"

namespace ajeeb::robot {

/// The person at the board. This class is a real person: they do nothing until they have been
/// asked, and they answer later, through the board keeper's commands. See also SimulatedPerson.
class Person {
 public:
  virtual ~Person() = default;

  /// How long the arm keeps still after the person has touched the board.
  [[nodiscard]] virtual platform::Milliseconds time_to_clear_hands() const {
    return platform::Milliseconds(1500);
  }
  /// Whether they set up any position without being asked.
  [[nodiscard]] virtual bool sets_up_unasked() const { return false; }

  // These return whether the person agrees to do it at once. If not, the person is prompted.
  virtual bool supply_at_once(const std::vector<PieceRequest>& /*requests*/) { return false; }
  virtual bool exchange_pawn_at_once(const Layout& /*promoted*/) { return false; }

  // These report what the person is now believed to have done.
  virtual void on_set_up(const Layout& /*layout*/) {}
  virtual void on_put(Square /*square*/, Piece /*piece*/) {}
  virtual void on_slots_emptied() {}
};

}  // namespace ajeeb::robot
