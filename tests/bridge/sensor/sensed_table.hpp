#pragma once

#include "tests/bridge/host/host_fixture.hpp"
#include "tests/bridge/players/scripted_engine.hpp"
#include "tests/bridge/sensor/fake_devices.hpp"

namespace ajeeb::test {

enum class SensorKind : std::uint8_t { camera, reed, dgt };
inline constexpr std::array<std::string_view, 3> sensor_kind_names = {"camera", "reed", "dgt"};

/// A daemon with a sensor, in simulated time, and a person's hands on its board.
class SensedTable {
 public:
  enum class Arm : std::uint8_t { present, absent };

  /// The pieces stand as the game begins, and the sensor has seen them.
  SensedTable(SensorKind kind, Arm arm, const session::GameOptions& game,
              sensor::camera::DrawnBoard::Viewpoint viewpoint = {});
  SensedTable(const SensedTable&) = delete;
  SensedTable& operator=(const SensedTable&) = delete;
  ~SensedTable() { home.host.reset(); }

  // The hand stays over the board until `withdraw`. Each takes a quarter of a second.
  chess::Piece lift(chess::Square square);
  void put(chess::Square square, chess::Piece piece);
  void knock_over(chess::Square square);
  void withdraw(double seconds);

  /// Does steps such as "-e2 +e4 1.5 Qd8": '-' lifts a piece, '+' puts down the one that was lifted
  /// last, a letter puts down a new one, and a number withdraws the hand for so many seconds. Then
  /// it withdraws for long enough to be told what is wrong.
  void act(std::string_view steps);
  void arrange(const games::Layout& layout);
  /// Until the arm has nothing more to do by itself.
  void await_arm();

  [[nodiscard]] robot::VirtualBoard& board() { return home.arm.board(); }
  [[nodiscard]] chess::Bitboard fallen() const { return fallen_; }
  [[nodiscard]] host::Status status() const { return home.host->status(); }
  /// The game's moves, as they are written.
  [[nodiscard]] std::string moves() const;

  HostFixture home;
  ScriptedEngine engine{home.clock(), "chess var checkers"};
  FakeDevices devices{home.clock(), [this] { return scene(); }};

 private:
  [[nodiscard]] sensor::DrawnScene scene();

  chess::Bitboard fallen_;
  std::optional<chess::Square> hand_;
};

}  // namespace ajeeb::test
