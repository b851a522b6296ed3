#include "bridge/robot/board_record.hpp"

#include <algorithm>

#include "engine/chess/fen.hpp"

namespace ajeeb::robot {

Layout BoardRecord::once_helped() const {
  Layout layout = believed;
  for (const PieceRequest& request :
       make_plan(believed, storage, targets.front().layout).requests) {
    if (request.wanted == Piece::none) layout[request.square] = Piece::none;
  }
  return layout == believed ? targets.front().layout : layout;
}

void BoardRecord::ask_to_confirm(const Layout& game) {
  reached = game;
  targets.clear();
  asking = false;
  unconfirmed = true;
}

void BoardRecord::note_stop() {
  // A stop that went straight to the port may have been heard of from the firmware first.
  if (!halt || halt->kind == Notice::Kind::stopped_unasked) halt = {Notice::Kind::stopped};
  stop_unconfirmed = true;
}

void BoardRecord::abandon_pending() {
  if (!pending) return;
  // The halt says where to put the piece, which no longer holds.
  if (pending->lost) halt = {Notice::Kind::was_reset};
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
    // With every man on the board, only a spare can be left in a slot.
    const bool none_left =
        games::is_whole_set(after) && piece != games::usual_promotion(after, color_of(piece));
    none_left ? storage.empty_holders_of(piece) : storage.doubt_holders_of(piece);
  }
}

bool BoardRecord::asks_to_empty_slots() const {
  return unconfirmed && storage.has_slots() && games::is_whole_set(reached);
}

std::vector<Notice> BoardRecord::halt_notices() const {
  std::vector<Notice> notices;
  if (stop_unconfirmed) notices.push_back({Notice::Kind::stop_unconfirmed});
  if (!halt || (stop_unconfirmed && halt->kind == Notice::Kind::stopped)) return notices;
  notices.push_back({halt->kind, halt->detail});
  if (halt->kind == Notice::Kind::reset_in_transfer)
    notices.back().transfer = pending.value().transfer;
  return notices;
}

std::optional<Notice> BoardRecord::prompt() const {
  using Kind = Notice::Kind;
  const auto slots = storage.has_slots() ? Notice::Slots::leave : Notice::Slots::none;
  if (unconfirmed) {
    return Notice{.kind = Kind::set_up_board,
                  .wanted = chess::to_fen(reached),
                  .believed = chess::to_fen(believed),
                  .moves_follow = !targets.empty(),
                  .slots = asks_to_empty_slots() ? Notice::Slots::empty : slots};
  }
  if (asking && targets.front().by_hand) {
    Notice notice{Kind::exchange_pawn};
    const Layout& promoted = targets.front().layout;
    for (const Square square : chess::all_squares) {
      if (believed[square] != promoted[square])
        notice.requests.push_back({square, promoted[square], believed[square]});
    }
    if (!notice.requests.empty()) return notice;
  }
  if (asking) {
    return Notice{.kind = Kind::supply_pieces,
                  .requests = make_plan(believed, storage, targets.front().layout).requests,
                  .slots = slots};
  }
  if (!targets.empty() && (held || paused)) return Notice{Kind::moves_wait};
  return paused ? std::optional(Notice{Kind::paused}) : std::nullopt;
}

std::optional<Notice> BoardRecord::pending_warning() const {
  if (!pending || pending->lost) return std::nullopt;
  return Notice{.kind = Notice::Kind::transfer_unfinished, .transfer = pending->transfer};
}

}  // namespace ajeeb::robot
