#include "bridge/sensor/dgt_board.hpp"

#include <algorithm>

namespace ajeeb::sensor {
namespace {

// Commands, of one byte each.
constexpr char report_changes = 0x44;
constexpr char send_all_fields = 0x42;

// A message is its type, its whole length in two bytes of seven bits, and its data. Only the type
// has the top bit set.
constexpr std::uint8_t type_bit = 0x80;
constexpr std::size_t header_size = 3;
constexpr std::uint8_t all_fields_message = 0x86;
constexpr std::uint8_t one_field_message = 0x8E;

/// Higher codes are of markers that are no pieces.
Piece piece_for(std::uint8_t code) {
  constexpr std::string_view letters = ".PRNBKQprnbkq";
  return code < letters.size() ? chess::parse_piece(letters[code]).value_or(Piece::none)
                               : Piece::none;
}

/// The fields run from a8 to h1, as a page is read.
Layout layout_of(const std::array<Piece, 64>& fields, bool turned) {
  Layout layout{};
  for (std::size_t field = 0; field < fields.size(); ++field)
    layout.values[field ^ (turned ? 7U : 56U)] = fields[field];
  return layout;
}

/// Chess pieces stand in for checkers, so only their colours count.
int distance(const Layout& sensed, const Layout& layout) {
  int count = 0;
  for (const Square square : differences(sensed, layout)) {
    count += static_cast<int>(!is_checker(layout[square]) || sensed[square] == Piece::none ||
                              color_of(sensed[square]) != color_of(layout[square]));
  }
  return count;
}

}  // namespace

DgtBoard::DgtBoard(platform::Scheduler& scheduler, platform::ByteOpener open, Listener listener)
    : ContactBoard(
          scheduler, std::move(listener),
          "no DGT board answers on its port. Check its cable, and that this is the board's port"),
      open_(std::move(open)),
      polling_(scheduler) {
  polling_.start({}, [this] { poll(); });
}

void DgtBoard::poll() {
  polling_.start(poll_period, [this] { poll(); });
  if (!channel_) {
    try {
      channel_ = open_({[this](std::string_view bytes) {
                          for (const char byte : bytes) on_byte(static_cast<std::uint8_t>(byte));
                        },
                        [this](const std::string& cause) {
                          channel_.reset();
                          fields_.reset();
                          fail("its port was closed (" + cause + ")");
                        }});
    } catch (const std::runtime_error& error) {
      return fail(error.what());
    }
    await_board();
  }
  // A board that has lost its power for a moment reports no changes until it is asked again.
  channel_->write(std::string{report_changes, send_all_fields});
}

void DgtBoard::on_byte(std::uint8_t byte) {
  if ((byte & type_bit) != 0) {
    message_.clear();
  } else if (message_.empty()) {
    return;
  }
  message_.push_back(byte);
  if (message_.size() < header_size || message_.size() < message_[1] * 128U + message_[2]) return;
  const std::vector<std::uint8_t> whole = std::exchange(message_, {});
  on_message(whole.front(), std::span(whole).subspan(header_size));
}

void DgtBoard::on_message(std::uint8_t type, std::span<const std::uint8_t> data) {
  if (type == all_fields_message && data.size() == 64) {
    std::ranges::transform(data, fields_.emplace().begin(), piece_for);
    report();
  } else if (type == one_field_message && data.size() == 2 && data[0] < 64 && fields_) {
    (*fields_)[data[0]] = piece_for(data[1]);
    report();
  }
}

// The board is taken to be turned round only if that fits a position exactly, and nothing near fits
// otherwise: a few pieces may stand the same from both sides.
void DgtBoard::report() {
  const auto misfit = [&](bool turned) {
    int least = 64;
    for (const Layout& layout : expected_)
      least = std::min(least, distance(layout_of(fields_.value(), turned), layout));
    return least;
  };
  constexpr int most_in_two_plies = 4;
  if (misfit(!turned_) == 0 && misfit(turned_) > (contacts() ? most_in_two_plies : 0))
    turned_ = !turned_;
  const Layout layout = layout_of(fields_.value(), turned_);
  sense({occupied(layout), layout});
}

}  // namespace ajeeb::sensor
