#pragma once

#include "bridge/sensor/contact_board.hpp"

namespace ajeeb::sensor {

/// A DGT e-board on a serial port. It knows which piece stands where.
class DgtBoard final : public ContactBoard {
 public:
  static constexpr unsigned baud_rate = 9600;

  /// `open` is tried again whenever it fails.
  DgtBoard(platform::Scheduler& scheduler, platform::ByteOpener open, Listener listener);

  void expect(const std::vector<Layout>& layouts) override { expected_ = layouts; }

 private:
  void poll();
  void on_byte(std::uint8_t byte);
  void on_message(std::uint8_t type, std::span<const std::uint8_t> data);
  void report();

  platform::ByteOpener open_;
  platform::Timer polling_;
  std::unique_ptr<platform::Channel> channel_;
  std::vector<std::uint8_t> message_;
  /// In the board's own order. Nothing until it has sent them all.
  std::optional<std::array<Piece, 64>> fields_;
  std::vector<Layout> expected_;
  bool turned_ = false;  ///< White sits where the board expects Black.
};

}  // namespace ajeeb::sensor
