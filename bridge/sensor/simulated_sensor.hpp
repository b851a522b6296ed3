#pragma once

#include "bridge/robot/virtual_board.hpp"
#include "bridge/sensor/camera_sensor.hpp"

namespace ajeeb::sensor {

/// A camera over a simulated board. Only its drawn pictures tell where the pieces are.
class SimulatedSensor final : public CameraSensor {
 public:
  /// The pieces are those under the simulated arm. With no `arm_board`, they begin as `layout`.
  SimulatedSensor(platform::Scheduler& scheduler, platform::Opener spawn, Listener listener,
                  robot::VirtualBoard* arm_board, const Layout& layout);

  void refresh() override;
  [[nodiscard]] Preview preview() override;

  /// The simulated arm may have moved a piece. It is drawn above the square that it is `over`.
  void follow_arm(std::optional<Square> over);

  // What a person can do. Each throws InputError.

  /// Whatever stands on `to` is taken off. With no `to`, the piece itself is.
  void move(Square from, std::optional<Square> to);
  /// Or stands it up again.
  void knock_over(Square square);
  void arrange(const Layout& layout);

 private:
  [[nodiscard]] const Layout& layout() const {
    return arm_board_ != nullptr ? arm_board_->layout() : own_;
  }
  void put(Square square, Piece piece);
  void require_piece(Square square) const;
  void pass_hand(Square square);
  void redraw();

  robot::VirtualBoard* arm_board_;
  Layout own_;
  Bitboard fallen_;
  std::optional<Square> hand_;
  std::optional<Square> arm_;
  platform::Timer hand_leaving_;
};

}  // namespace ajeeb::sensor
