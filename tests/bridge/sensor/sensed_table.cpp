#include "tests/bridge/sensor/sensed_table.hpp"

namespace ajeeb::test {

using chess::Piece;
using chess::Square;

SensedTable::SensedTable(SensorKind kind, Arm arm, const session::GameOptions& game,
                         sensor::camera::DrawnBoard::Viewpoint viewpoint) {
  devices.viewpoint = viewpoint;
  home.host.reset();
  home.settings.sensor = {std::string(text::name_in(sensor_kind_names, kind)), "/dev/sensor"};
  if (arm == Arm::absent) home.settings.arm = {std::string(host::no_port)};
  home.sensor_devices = devices.devices();
  home.spawn_engine = engine.spawn();
  home.start_bridge();
  home.host->serve();
  home.ask(session::NewGame{game});
  const games::Layout start = chess::parse_placement(home.host->scene()->view.start);
  board().arrange(start);
  board().stock(robot::Storage::fresh(home.profile, start));
  withdraw(5);
  await_arm();
}

sensor::DrawnScene SensedTable::scene() {
  std::optional<Square> over = hand_;
  if (!over && home.arm.is_moving()) over = Square::e5;
  return {board().layout(), fallen_, over};
}

Piece SensedTable::lift(Square square) {
  const Piece piece = board().layout()[square];
  put(square, Piece::none);
  return piece;
}

void SensedTable::put(Square square, Piece piece) {
  hand_ = square;
  home.pass_seconds(0.15);
  fallen_ &= ~chess::Bitboard(square);
  board().put(square, piece);
  home.pass_seconds(0.1);
}

void SensedTable::knock_over(Square square) {
  put(square, board().layout()[square]);
  fallen_ |= chess::Bitboard(square);
}

void SensedTable::withdraw(double seconds) {
  hand_.reset();
  home.pass_seconds(seconds);
}

void SensedTable::act(std::string_view steps) {
  std::vector<Piece> held;
  for (text::Words words(steps); !words.done();) {
    const std::string step(words.next());
    if (text::is_digit(step.front())) {
      withdraw(std::stod(step));
      continue;
    }
    const Square square = chess::parse_square(step.substr(1)).value();
    if (step.front() == '-') {
      held.push_back(lift(square));
    } else if (step.front() == '+') {
      put(square, held.back());
      held.pop_back();
    } else {
      put(square, chess::parse_piece(step.front()).value());
    }
  }
  withdraw(3);
}

void SensedTable::arrange(const games::Layout& layout) {
  const chess::Bitboard wrong = sensor::differences(board().layout(), layout) | fallen_;
  for (const Square square : wrong) lift(square);
  for (const Square square : wrong) put(square, layout[square]);
  withdraw(3);
}

void SensedTable::await_arm() {
  constexpr int longest_wait = 3600;
  for (int seconds = 0; seconds < longest_wait && !status().settled; ++seconds) withdraw(1);
}

std::string SensedTable::moves() const {
  std::vector<std::string> written;
  for (const session::SharedEntry& entry : home.host->scene()->view.entries)
    written.push_back(entry->description.written);
  return text::join(written, " ");
}

}  // namespace ajeeb::test
