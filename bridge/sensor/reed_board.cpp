#include "bridge/sensor/reed_board.hpp"

#include "bridge/robot/servo/link.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::sensor {
namespace {

/// From "0 BOARD" and a number for each rank.
std::optional<Bitboard> parse_board(const std::string& line) {
  const std::string body = robot::checked_body(line);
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

}  // namespace

ReedBoard::ReedBoard(platform::Scheduler& scheduler, platform::Opener open, Listener listener)
    : ContactBoard(scheduler, std::move(listener),
                   "the Arduino does not report its switches. Flash this release's firmware"),
      open_(std::move(open)),
      polling_(scheduler) {
  polling_.start({}, [this] { poll(); });
}

void ReedBoard::poll() {
  polling_.start(poll_period, [this] { poll(); });
  if (!channel_) {
    try {
      channel_ = open_({[this](const std::string& line) { on_line(line); },
                        [this](const std::string& cause) {
                          channel_.reset();
                          fail("its port was closed (" + cause + ")");
                        }});
    } catch (const std::runtime_error& error) {
      return fail(error.what());
    }
    await_board();
    // A Mega's boot loader ends only in silence.
    polling_.start(robot::silence_for_boot_loader, [this] { poll(); });
  }
  // To older firmware the byte is junk, which the line feed ends.
  channel_->write(std::string{firmware::board_byte, '\n'});
}

void ReedBoard::on_line(const std::string& line) {
  if (const std::optional<Bitboard> occupied = parse_board(line)) sense({*occupied});
}

}  // namespace ajeeb::sensor
