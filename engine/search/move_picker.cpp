#include "engine/search/move_picker.hpp"

#include <limits>

#include "engine/search/checking_squares.hpp"
#include "engine/search/see.hpp"

namespace ajeeb::search {

using chess::Move;

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): a priority is set before it is read.
MovePicker::MovePicker(const chess::Position& position, Scope scope, Move tt_move,
                       MoveHistory& history, int ply, bool exchanges_are_certain)
    : position_(position),
      history_(history),
      tt_move_(tt_move),
      ply_(ply),
      scope_(scope),
      exchanges_are_certain_(exchanges_are_certain),
      moves_(scope == Scope::all ? position.legal_moves() : position.tactical_moves()) {}

std::optional<Move> MovePicker::next() {
  switch (stage_) {
    case Stage::tt_move:
      stage_ = Stage::score_tactical;
      if (tt_move_ != Move::none()) {
        const auto place = static_cast<std::size_t>(
            std::find(moves_.begin(), moves_.end(), tt_move_) - moves_.begin());
        if (place < moves_.size()) {
          std::swap(moves_[0], moves_[place]);
          return moves_[taken_++];
        }
      }
      [[fallthrough]];
    case Stage::score_tactical:
      score_tactical();
      stage_ = Stage::tactical;
      [[fallthrough]];
    case Stage::tactical:
      if (const auto move = next_good_tactical(); move || scope_ == Scope::good_tactical)
        return move;
      if (wants_quiets_) score_quiets();
      stage_ = Stage::quiet;
      [[fallthrough]];
    case Stage::quiet:
      if (wants_quiets_ && taken_ < moves_.size()) return take_best(moves_.size());
      stage_ = Stage::bad_tactical;
      [[fallthrough]];
    case Stage::bad_tactical: break;
  }
  if (bad_taken_ == bad_end_) return std::nullopt;
  return moves_[bad_taken_++];
}

void MovePicker::score_tactical() {
  constexpr int history_units_per_centipawn = 20;
  constexpr Score promotion_gain = 800;
  tactical_end_ = taken_;
  for (std::size_t i = taken_; i < moves_.size(); ++i) {
    const Move move = moves_[i];
    if (is_quiet(position_, move)) continue;
    const Score gain =
        victim_value(position_, move) + (move.kind() == Move::Kind::promotion ? promotion_gain : 0);
    priorities_[tactical_end_] = history_units_per_centipawn * gain +
                                 history_.history_score(position_, move, ply_) / 2 -
                                 static_cast<int>(type_of(position_.piece_on(move.from())));
    std::swap(moves_[i], moves_[tactical_end_++]);
  }
}

std::optional<Move> MovePicker::next_good_tactical() {
  while (taken_ < tactical_end_) {
    const Move move = take_best(tactical_end_);
    const bool underpromotes =
        move.kind() == Move::Kind::promotion && move.promotion() != chess::PieceType::queen;
    if (!underpromotes && (!exchanges_are_certain_ || see_ge(position_, move, 0))) return move;
    moves_[bad_end_++] = move;
  }
  return std::nullopt;
}

void MovePicker::score_quiets() {
  constexpr int check_bonus = 12'000;
  const CheckingSquares checks(position_);
  for (std::size_t i = taken_; i < moves_.size(); ++i) {
    priorities_[i] = moves_[i] == history_.killer(ply_)
                         ? std::numeric_limits<int>::max()
                         : history_.history_score(position_, moves_[i], ply_) +
                               (checks.reached_by(moves_[i]) ? check_bonus : 0);
  }
}

// Most nodes cut off after a move or two, so selecting the best move is faster than sorting.
Move MovePicker::take_best(std::size_t end) {
  std::size_t best = taken_;
  int highest = priorities_[best];
  for (std::size_t i = taken_ + 1; i < end; ++i) {
    best = priorities_[i] > highest ? i : best;
    highest = std::max(highest, priorities_[i]);
  }
  std::swap(moves_[taken_], moves_[best]);
  priorities_[best] = priorities_[taken_];
  return moves_[taken_++];
}

}  // namespace ajeeb::search
