#pragma once

#include "bridge/robot/observer.hpp"
#include "bridge/robot/person.hpp"
#include "bridge/robot/virtual_board.hpp"

namespace ajeeb::robot {

/// The person at a simulated arm's board. They do at once whatever a real person would be asked to.
class SimulatedPerson final : public Person {
 public:
  /// `slots` is the record's account of the slots, which they refill at each set-up.
  SimulatedPerson(VirtualBoard& board, Storage& slots, Observer& observer)
      : board_(board), slots_(slots), observer_(observer) {}

  [[nodiscard]] platform::Milliseconds time_to_clear_hands() const override { return {}; }
  [[nodiscard]] bool sets_up_unasked() const override { return true; }

  bool supply_at_once(const std::vector<PieceRequest>& requests) override;
  bool exchange_pawn_at_once(const Layout& promoted) override;

  void on_set_up(const Layout& layout) override;
  void on_put(Square square, Piece piece) override { board_.put(square, piece); }
  void on_slots_emptied() override { board_.stock(slots_); }

 private:
  VirtualBoard& board_;
  Storage& slots_;
  Observer& observer_;
};

}  // namespace ajeeb::robot
