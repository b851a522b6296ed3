#include "bridge/sensor/reed/reed_board.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "bridge/controllers/firmware/protocol.hpp"
#include "bridge/controllers/table/controller_table.hpp"
#include "bridge/platform/lines.hpp"
#include "bridge/platform/serial_port.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::sensor {
namespace {

/// Reads a line of "0 BOARD" followed by a bit mask for each rank.
std::optional<Bitboard> parse_board(const std::string& line) {
  const std::string body = controllers::checked_body(line);
  text::Words words(body);
  if (words.next() != "0" || words.next() != firmware::board_report) return std::nullopt;
  std::uint64_t bits = 0;
  for (int rank = 0; rank < 8; ++rank) {
    const auto files = text::to_integer(words.next());
    if (!files || *files < 0 || *files > 0xFF) return std::nullopt;
    bits |= static_cast<std::uint64_t>(*files) << (8 * rank);
  }
  return Bitboard(bits);
}

void require_free_pins(const calibration::Calibration& robot) {
  constexpr std::array switch_pins = {3, 4, 7, 8, 14, 15, 16, 17};
  const std::string remedy =
      ". Give the switches an Arduino of their own, and name it as reed:DEVICE";
  if (const auto& controller = controllers::controller_for(robot); !controller.reads_reed_switches)
    throw InputError(std::string(controller.title) + " cannot read a reed board" + remedy);
  std::vector<int> pins(robot.pins.begin(), robot.pins.begin() + robot.joint_count());
  pins.push_back(robot.gripper.pin);
  if (const auto shared = std::ranges::find_first_of(pins, switch_pins); shared != pins.end())
    throw InputError("the arm has pin " + std::to_string(*shared) + ", which a reed board needs" +
                     remedy);
}

}  // namespace

const SensorKind reed_kind{
    .name = "reed",
    .usage = "reed[:DEVICE]",
    .locate = locate_serial_port,
    .connect =
        [](platform::EventLoop& loop, const std::string& source) {
          const platform::ByteOpener port =
              platform::SerialPortFinder(loop, source, firmware::baud_rate);
          return Connection{.lines = std::bind_front(platform::open_in_lines, port)};
        },
    .make = [](const SensorParts& parts) -> std::unique_ptr<BoardSensor> {
      return std::make_unique<ReedBoard>(parts.scheduler, parts.connection.lines, parts.listener);
    },
    .check = [](platform::EventLoop& loop, const std::string& source) -> std::string {
      await_first_report(reed_kind, loop, source);
      return "its Arduino answers. Check each square on the page";
    },
    .check_wiring = require_free_pins,
    .caption = "A square is lit while its switch senses a piece."};

// Firmware that does not know the request takes it for junk, which the line feed ends. A Mega's
// boot loader exits only after a period of silence.
ReedBoard::ReedBoard(platform::Scheduler& scheduler, platform::Opener port, Listener listener)
    : ContactBoard(scheduler, std::move(listener),
                   {.request = {firmware::board_byte, '\n'},
                    .fault_if_silent =
                        "the Arduino does not report its switches. Flash this release's firmware",
                    .pause_after_opening = controllers::silence_for_boot_loader}),
      port_(std::move(port)) {}

std::unique_ptr<platform::Channel> ReedBoard::open(OnClosed on_closed) {
  const auto on_line = [this](const std::string& line) {
    if (const std::optional<Bitboard> occupied = parse_board(line)) sense({*occupied});
  };
  return port_({on_line, std::move(on_closed)});
}

}  // namespace ajeeb::sensor
