#include "bridge/sensor/contact_board.hpp"

namespace ajeeb::sensor {
namespace {

/// A piece that is slid stays on each square for less than this.
constexpr platform::Milliseconds time_to_rest{350};
/// An Arduino that is reset as its port opens takes up to three seconds to start.
constexpr platform::Milliseconds longest_board_silence{6000};
/// Two pieces that are both in the air, and come down on their own squares, may have changed
/// places.
constexpr Cost cost_of_no_exchange = 2.5F;

}  // namespace

ContactBoard::ContactBoard(platform::Scheduler& scheduler, Listener listener, std::string silence)
    : listener_(std::move(listener)),
      silence_(std::move(silence)),
      resting_(scheduler),
      silent_(scheduler) {}

void ContactBoard::sense(const Contacts& contacts) {
  await_board();
  const std::optional<Contacts> before = std::exchange(contacts_, contacts);
  if (!before) {
    touched_ = exchanged_ = {};
    return wait_for_rest();
  }
  if (before->occupied == contacts.occupied && before->pieces == contacts.pieces) return;
  note_changes(*before, contacts);
  wait_for_rest();
  listener_.on_blocked();
}

void ContactBoard::note_changes(const Contacts& before, const Contacts& now) {
  const Bitboard changed =
      (before.occupied ^ now.occupied) | differences(before.pieces, now.pieces);
  // Pieces that were put back before this one was lifted were only adjusted, and not captured.
  if (before.occupied == occupied_at_rest_ && (before.occupied & ~now.occupied).any())
    touched_ = exchanged_;
  if ((occupied_at_rest_ & ~now.occupied).any())
    exchanged_ |= changed & now.occupied & occupied_at_rest_;
  touched_ |= changed;
  stuck_ &= ~changed;
}

void ContactBoard::wait_for_rest() {
  resting_.start(time_to_rest, [this] {
    const Reading at_rest = reading();
    touched_ = exchanged_ = {};
    occupied_at_rest_ = contacts_.value().occupied;
    listener_.on_reading(at_rest);
  });
}

Reading ContactBoard::reading() const {
  Reading reading;
  for (const Square square : chess::all_squares) {
    SquareEvidence& evidence = reading.squares[square];
    evidence = {.if_changed = touched_.contains(square) ? 0 : certain,
                .hidden = stuck_.contains(square)};
    if (evidence.hidden) continue;
    if (exchanged_.contains(square)) evidence.if_unchanged = cost_of_no_exchange;
    if (!contacts_.value().occupied.contains(square)) {
      evidence.white = evidence.black = certain;
      continue;
    }
    evidence.empty = certain;
    evidence.piece = contacts_.value().pieces[square];
    if (evidence.piece != Piece::none)
      (color_of(evidence.piece) == chess::Color::white ? evidence.black : evidence.white) = certain;
  }
  return reading;
}

void ContactBoard::await_board() {
  silent_.start(longest_board_silence, [this] { fail(silence_); });
}

void ContactBoard::fail(const std::string& cause) {
  resting_.cancel();
  silent_.cancel();
  contacts_.reset();
  listener_.on_fault(cause);
}

void ContactBoard::refresh() {
  if (contacts_) wait_for_rest();
}

void ContactBoard::relearn(const Layout& layout) {
  if (!contacts_) return;
  stuck_ = touched_ = exchanged_ = {};
  stuck_ = reading().contradictions(layout, layout);
  refresh();
}

Preview ContactBoard::preview() { return {contacts_ ? reading().symbols() : ""}; }

}  // namespace ajeeb::sensor
