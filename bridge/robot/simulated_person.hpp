#pragma once

#include "bridge/robot/person.hpp"
#include "bridge/robot/robot.hpp"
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

  bool supply_at_once(const std::vector<PieceRequest>& requests) override {
    std::string task = describe(requests.front());
    if (requests.size() > 1) {
      const std::string pieces = std::to_string(requests.size()) + " pieces";
      task = requests.front().wanted == Piece::none ? "take " + pieces + " off"
                                                    : "put " + pieces + " on the board";
    }
    observer_.tell("The simulated person is asked to " + task + ", and does.");
    return true;
  }
  bool exchange_pawn_at_once(const Layout& promoted) override {
    if (board_.layout() != promoted)
      observer_.tell("The simulated person exchanges the promoted piece.");
    return true;
  }

  void on_set_up(const Layout& layout) override {
    slots_ = Storage::fresh(board_.calibration(), layout);
    board_.arrange(layout);
    board_.stock(slots_);
  }
  void on_put(Square square, Piece piece) override { board_.put(square, piece); }
  void on_slots_emptied() override { board_.stock(slots_); }

 private:
  VirtualBoard& board_;
  Storage& slots_;
  Observer& observer_;
};

}  // namespace ajeeb::robot
