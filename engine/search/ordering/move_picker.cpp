#include "engine/search/ordering/move_picker.hpp"

#include "engine/chess/move_filter.hpp"
#include "engine/search/ordering/see.hpp"

namespace ajeeb::search {

using chess::Bitboard;
using chess::Move;
using chess::Square;

namespace {

/// A sink for the move generator, which scores the quiet moves as they come.
template <class Add>
struct QuietScorer {
  const chess::Position& position;
  MoveHistory& history;
  const Frame& frame;
  Add add;
  int check_bonus = frame.hunts_mate ? 2 * MoveHistory::max_history : tunables::check_bonus;

  void castling(Square king, Square rook) {
    const Move move(king, rook, Move::Kind::castling);
    add(move, history.quiet_score(frame, position.piece_on(king), move));
  }

  [[gnu::noinline]] void pawn_moves(Bitboard targets, int step) {
    const chess::Piece pawn = make_piece(position.side_to_move(), chess::PieceType::pawn);
    const Bitboard checking = frame.checks.of(chess::PieceType::pawn);
    for (const Square to : targets) {
      const Move move(to - step, to);
      add(move, history.quiet_score(frame, pawn, move) +
                    static_cast<int>(checking.contains(to)) * check_bonus);
    }
  }

  [[gnu::noinline]] void piece_moves(Square from, Bitboard targets) {
    const chess::Piece piece = position.piece_on(from);
    const Bitboard checking =
        frame.checks.of(type_of(piece)) & ~(frame.hunts_mate ? Bitboard() : frame.threats.all());
    const Bitboard unsafe = frame.threats.by_lesser_than(type_of(piece));
    const int escape_bonus = static_cast<int>(unsafe.contains(from)) * tunables::threat_bonus;
    for (const Square to : targets) {
      const Move move(from, to);
      add(move, history.quiet_score(frame, piece, move) + escape_bonus -
                    static_cast<int>(unsafe.contains(to)) * tunables::threat_bonus +
                    static_cast<int>(checking.contains(to)) * check_bonus);
    }
  }
};

}  // namespace

MovePicker::MovePicker(const chess::Position& position, Scope scope, Move tt_move,
                       MoveHistory& history, const Frame& frame, std::optional<Score> see_threshold,
                       Prefetcher prefetch)
    : position_(position),
      history_(history),
      frame_(frame),
      tt_move_(tt_move),
      see_threshold_(see_threshold),
      prefetch_(prefetch),
      scope_(scope) {}

Move MovePicker::next() {
  switch (stage_) {
    case Stage::tt_move:
      stage_ = Stage::list_tactical;
      if (is_wanted_tt_move()) return tt_move_;
      [[fallthrough]];
    case Stage::list_tactical:
      list_tactical();
      stage_ = Stage::tactical;
      [[fallthrough]];
    case Stage::tactical:
      for (Move move = queue_.pop(); move != Move::none(); move = queue_.pop()) {
        if (is_good_tactical(move)) return move;
        bad_tactical_.push_back(move);
      }
      if (scope_ == Scope::good_tactical) return Move::none();
      stage_ = Stage::list_quiets;
      prefetch_(position_, frame_.killer);
      if (wants_quiets_ && frame_.killer != tt_move_ && frame_.killer != Move::none() &&
          is_quiet(position_, frame_.killer) && position_.is_legal(frame_.killer))
        return killer_ = frame_.killer;
      [[fallthrough]];
    case Stage::list_quiets:
      if (wants_quiets_) list_quiets();
      stage_ = Stage::quiet;
      [[fallthrough]];
    case Stage::quiet:
      if (const Move move = next_quiet_; wants_quiets_ && move != Move::none()) {
        choose_next_quiet();
        return move;
      }
      stage_ = Stage::bad_tactical;
      [[fallthrough]];
    case Stage::bad_tactical: break;
  }
  return bad_given_ < bad_tactical_.size() ? bad_tactical_[bad_given_++] : Move::none();
}

bool MovePicker::is_wanted_tt_move() const {
  return tt_move_ != Move::none() && (scope_ == Scope::all || !is_quiet(position_, tt_move_)) &&
         position_.is_legal(tt_move_);
}

bool MovePicker::is_good_tactical(Move move) const {
  const bool underpromotes =
      move.kind() == Move::Kind::promotion && move.promotion() != chess::PieceType::queen;
  if (underpromotes || !see_threshold_) return !underpromotes;
  // In the main search, a capture that has often succeeded may lose a little.
  const Score allowance =
      scope_ == Scope::all
          ? tunables::good_capture_margin +
                history_.capture_score(frame_, position_, move) / tunables::good_capture_divisor
          : 0;
  return see_ge(position_, move, *see_threshold_ - allowance);
}

void MovePicker::list_tactical() {
  constexpr Score promotion_gain = 800;
  queue_.assign([&](auto add) {
    for (const Move move : position_.tactical_moves()) {
      if (move == tt_move_) continue;
      prefetch_(position_, move);
      const Score gain = victim_value(position_, move) +
                         (move.kind() == Move::Kind::promotion ? promotion_gain : 0);
      add(move, tunables::victim_weight * gain +
                    history_.capture_score(frame_, position_, move) / 2 -
                    4 * static_cast<int>(type_of(position_.piece_on(move.from()))));
    }
  });
}

void MovePicker::list_quiets() {
  queue_.assign([&](auto add) {
    QuietScorer<decltype(add)> sink{position_, history_, frame_, add};
    chess::generate_filtered<chess::MoveKinds::quiet>(position_.board(), position_.side_to_move(),
                                                      sink);
  });
  choose_next_quiet();
}

void MovePicker::choose_next_quiet() {
  do {
    next_quiet_ = queue_.pop();
    if (next_quiet_ == Move::none()) return;
  } while (next_quiet_ == tt_move_ || next_quiet_ == killer_);
  prefetch_(position_, next_quiet_);
}

}  // namespace ajeeb::search
