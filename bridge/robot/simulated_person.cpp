#include "bridge/robot/simulated_person.hpp"

namespace ajeeb::robot {

bool SimulatedPerson::supply_at_once(const std::vector<PieceRequest>& requests) {
  std::string task = describe(requests.front());
  if (requests.size() > 1) {
    const std::string pieces = std::to_string(requests.size()) + " pieces";
    task = requests.front().wanted == Piece::none ? "take " + pieces + " off"
                                                  : "put " + pieces + " on the board";
  }
  observer_.tell("The simulated person is asked to " + task + ", and does.");
  return true;
}

bool SimulatedPerson::exchange_pawn_at_once(const Layout& promoted) {
  if (board_.layout() != promoted)
    observer_.tell("The simulated person exchanges the promoted piece.");
  return true;
}

void SimulatedPerson::on_set_up(const Layout& layout) {
  slots_ = Storage::fresh(board_.calibration(), layout);
  board_.arrange(layout);
  board_.stock(slots_);
}

}  // namespace ajeeb::robot
