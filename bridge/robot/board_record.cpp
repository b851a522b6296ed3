#include "bridge/robot/board_record.hpp"

#include <algorithm>

#include "bridge/platform/overloaded.hpp"
#include "engine/chess/fen.hpp"

namespace ajeeb::robot {

ArmState BoardRecord::state() const { return halt ? Halted() : state_after_halt(); }

ArmState BoardRecord::state_after_halt() const {
  if (question == Question::set_up) return WaitingForSetUp();
  if (question == Question::piece) return WaitingForPiece();
  if (hold == Hold::all_moves) return Paused();
  if (targets.empty()) return Idle();
  if (hold == Hold::queued_moves) return Paused();
  return Moving{targets.front().layout};
}

Layout BoardRecord::once_helped() const {
  Layout layout = believed;
  for (const PieceRequest& request :
       make_plan(believed, storage, targets.front().layout).requests) {
    if (request.wanted == Piece::none) layout[request.square] = Piece::none;
  }
  return layout == believed ? targets.front().layout : layout;
}

void BoardRecord::ask_for_set_up(const Layout& game) {
  reached = game;
  targets.clear();
  question = Question::set_up;
}

void BoardRecord::hold_queued_moves() { hold = std::max(hold, Hold::queued_moves); }

void BoardRecord::halt_for(Halt reason) {
  reason.stop_unconfirmed = stop_unconfirmed();
  halt = std::move(reason);
}

void BoardRecord::note_stop() {
  // A stop that went straight to the port may have been reported by the controller first.
  if (!halt || halt->kind == Notice::Kind::stopped_unasked) halt = {Notice::Kind::stopped};
  halt->stop_unconfirmed = true;
}

bool BoardRecord::confirm_stop() { return halt && std::exchange(halt->stop_unconfirmed, false); }

void BoardRecord::abandon_pending() {
  if (!pending) return;
  // The present halt tells the person where to put the piece, and that advice no longer applies.
  if (pending->lost) halt_for({Notice::Kind::was_reset});
  storage.doubt(pending->transfer.from);
  storage.doubt(pending->transfer.to);
  pending.reset();
}

void BoardRecord::take_stated_board(const Layout& stated, const Storage& fresh) {
  abandon_pending();
  if (asks_to_empty_slots() && games::have_same_men(stated, reached)) {
    storage = fresh;
  } else if (!games::have_same_men(stated, believed)) {
    storage.doubt_filled();
  }
  believed = stated;
}

void BoardRecord::doubt_slots_used(const Layout& before, const Layout& after) {
  for (const Piece piece : after.values) {
    if (piece == Piece::none ||
        std::ranges::count(after.values, piece) <= std::ranges::count(before.values, piece))
      continue;
    // With every piece on the board, only a spare can be left in a slot.
    const bool none_left =
        games::is_whole_set(after) && piece != games::usual_promotion(after, color_of(piece));
    none_left ? storage.empty_holders_of(piece) : storage.doubt_holders_of(piece);
  }
}

bool BoardRecord::asks_to_empty_slots() const {
  return needs_set_up() && storage.has_slots() && games::is_whole_set(reached);
}

std::vector<Notice> BoardRecord::halt_notices() const {
  std::vector<Notice> notices;
  if (stop_unconfirmed()) notices.push_back({Notice::Kind::stop_unconfirmed});
  if (!halt || (stop_unconfirmed() && halt->kind == Notice::Kind::stopped)) return notices;
  notices.push_back({halt->kind, halt->detail});
  if (halt->kind == Notice::Kind::reset_in_transfer)
    notices.back().transfer = pending.value().transfer;
  return notices;
}

std::optional<Notice> BoardRecord::prompt() const {
  using Prompt = std::optional<Notice>;
  const Notice::Kind pause = targets.empty() ? Notice::Kind::paused : Notice::Kind::moves_wait;
  return std::visit(Overloaded{[&](WaitingForSetUp) { return Prompt(set_up_prompt()); },
                               [&](WaitingForPiece) { return Prompt(piece_prompt()); },
                               [&](Paused) { return Prompt(Notice{pause}); },
                               [](const auto&) { return Prompt(); }},
                    state_after_halt());
}

Notice::Slots BoardRecord::slots_advice() const {
  if (asks_to_empty_slots()) return Notice::Slots::empty;
  return storage.has_slots() ? Notice::Slots::leave : Notice::Slots::none;
}

Notice BoardRecord::set_up_prompt() const {
  return {.kind = Notice::Kind::set_up_board,
          .wanted = chess::to_fen(reached),
          .believed = chess::to_fen(believed),
          .moves_follow = !targets.empty(),
          .slots = slots_advice()};
}

Notice BoardRecord::piece_prompt() const {
  const Target& target = targets.front();
  if (target.by_hand && believed != target.layout) {
    Notice notice{Notice::Kind::exchange_pawn};
    for (const Square square : games::differences(believed, target.layout))
      notice.requests.push_back({square, target.layout[square], believed[square]});
    return notice;
  }
  return {.kind = Notice::Kind::supply_pieces,
          .requests = make_plan(believed, storage, target.layout).requests,
          .slots = slots_advice()};
}

std::optional<Notice> BoardRecord::pending_warning() const {
  if (!pending || pending->lost) return std::nullopt;
  return Notice{.kind = Notice::Kind::transfer_unfinished, .transfer = pending->transfer};
}

}  // namespace ajeeb::robot
