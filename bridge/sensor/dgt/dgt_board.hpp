#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bridge/sensor/contact_board.hpp"
#include "bridge/sensor/sensor_kind.hpp"

namespace ajeeb::sensor {

extern const SensorKind dgt_kind;

/// A DGT e-board on a serial port. It identifies the piece on each square.
class DgtBoard final : public ContactBoard {
 public:
  DgtBoard(platform::Scheduler& scheduler, platform::ByteOpener port, Listener listener);

  void expect(const std::vector<Layout>& layouts) override { expected_ = layouts; }

 private:
  [[nodiscard]] std::unique_ptr<platform::Channel> open(OnClosed on_closed) override;
  void on_byte(std::uint8_t byte);
  void on_message(std::uint8_t type, std::span<const std::uint8_t> data);
  void report();

  platform::ByteOpener port_;
  std::vector<std::uint8_t> message_;
  /// The squares in the board's own order. Empty until the board has sent all of them.
  std::optional<std::array<Piece, 64>> fields_;
  std::vector<Layout> expected_;
  bool turned_ = false;  ///< White sits on the side where the board expects Black.
};

}  // namespace ajeeb::sensor
