#include "bridge/sensor/simulated/simulated_sensor.hpp"

#include "bridge/sensor/camera/camera_kind.hpp"
#include "engine/chess/fen.hpp"

namespace ajeeb::sensor {

const SensorKind simulated_kind{
    .name = "sim",
    .usage = "sim",
    .connect =
        [](platform::EventLoop& loop, const std::string& /*source*/) {
          return camera_kind.connect(loop, std::string(drawn_source));
        },
    .make = [](const SensorParts& parts) -> std::unique_ptr<BoardSensor> {
      return std::make_unique<SimulatedSensor>(parts);
    },
    .check =
        [](platform::EventLoop& loop, const std::string& /*source*/) {
          return camera_kind.check(loop, std::string(drawn_source));
        },
    .caption = "This board is simulated. Click a piece on it, and then a square.",
    .is_simulated = true};

SimulatedSensor::SimulatedSensor(const SensorParts& parts)
    : CameraSensor(parts),
      arm_board_(parts.virtual_board),
      own_(parts.game_layout),
      hand_leaving_(parts.scheduler) {
  redraw();
}

void SimulatedSensor::refresh() {
  arm_.reset();
  redraw();
  CameraSensor::refresh();
}

Preview SimulatedSensor::preview() {
  Preview preview = CameraSensor::preview();
  preview.pieces = chess::to_fen(layout());
  for (const Square square : fallen_) preview.fallen.push_back(square);
  return preview;
}

void SimulatedSensor::follow_arm(std::optional<Square> over) {
  arm_ = over;
  redraw();
}

void SimulatedSensor::move(Square from, std::optional<Square> to) {
  require_piece(from);
  const Piece piece = layout()[from];
  put(from, Piece::none);
  if (to) put(*to, piece);
  pass_hand(to.value_or(from));
}

void SimulatedSensor::knock_over(Square square) {
  require_piece(square);
  fallen_ ^= Bitboard(square);
  pass_hand(square);
}

void SimulatedSensor::arrange(const Layout& layout) {
  for (const Square square : chess::all_squares) put(square, layout[square]);
  pass_hand(Square::e4);
}

void SimulatedSensor::put(Square square, Piece piece) {
  fallen_ &= ~Bitboard(square);
  own_[square] = piece;
  if (arm_board_ != nullptr) arm_board_->put(square, piece);
}

void SimulatedSensor::require_piece(Square square) const {
  if (layout()[square] == Piece::none) throw InputError("there is no piece on " + name_of(square));
}

void SimulatedSensor::pass_hand(Square square) {
  constexpr platform::Milliseconds time_over_board{500};
  hand_ = square;
  redraw();
  hand_leaving_.start(time_over_board, [this] {
    hand_.reset();
    redraw();
  });
}

void SimulatedSensor::redraw() {
  fallen_ &= occupied(layout());
  draw({layout(), fallen_, hand_ ? hand_ : arm_});
}

}  // namespace ajeeb::sensor
