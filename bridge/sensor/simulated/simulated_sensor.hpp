#pragma once

#include "bridge/sensor/camera/camera_sensor.hpp"

namespace ajeeb::sensor {

extern const SensorKind simulated_kind;

/// A camera over a simulated board. Its readings come from drawn pictures, so the camera's whole
/// path is exercised. It shows the simulated arm's pieces, or its own set if there is no such arm.
class SimulatedSensor final : public CameraSensor, private SimulatedPieces {
 public:
  explicit SimulatedSensor(const SensorParts& parts);

  void refresh() override;
  void follow_arm(std::optional<Square> over) override;
  [[nodiscard]] Preview preview() override;
  [[nodiscard]] SimulatedPieces& simulated_pieces() override { return *this; }

 private:
  void move(Square from, std::optional<Square> to) override;
  void knock_over(Square square) override;
  void arrange(const Layout& layout) override;

  [[nodiscard]] const Layout& layout() const {
    return arm_board_ != nullptr ? arm_board_->layout() : own_;
  }
  void put(Square square, Piece piece);
  void require_piece(Square square) const;
  /// Shows a hand over the square for a moment.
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
