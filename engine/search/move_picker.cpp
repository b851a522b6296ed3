#include "engine/search/move_picker.hpp"

#include <utility>

namespace ajeeb::search {
namespace {

using chess::Move;
using chess::PieceType;

constexpr int killer_priority = 2 * History::max_merit;
constexpr int tactical_priority = 3 * History::max_merit;
constexpr int table_priority = 4 * History::max_merit;
constexpr int underpromotion_priority = -2 * History::max_merit;

int tactical_order(const chess::Position& position, Move move) {
  constexpr chess::ByPieceType<int> pawns_worth = {1, 3, 3, 5, 9, 0};
  const chess::Piece victim = position.piece_on(move.to());
  int gain = victim == chess::Piece::none ? 1 : pawns_worth[type_of(victim)];
  if (move.kind() == Move::Kind::promotion) {
    if (move.promotion() != PieceType::queen) return underpromotion_priority;
    gain += pawns_worth[PieceType::queen];
  }
  return tactical_priority + 10 * gain - pawns_worth[type_of(position.piece_on(move.from()))];
}

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): a priority is set for each move.
MovePicker::MovePicker(const chess::Position& position, Scope scope, Move table_move,
                       const History& history, int ply)
    : moves_(scope == Scope::all ? position.legal_moves() : position.tactical_moves()) {
  const auto priority = [&](Move move) {
    if (move == table_move) return table_priority;
    if (!is_quiet(position, move)) return tactical_order(position, move);
    if (move == history.killers(ply)[0]) return killer_priority + 1;
    if (move == history.killers(ply)[1]) return killer_priority;
    return history.merit(position, move);
  };
  std::transform(moves_.begin(), moves_.end(), priorities_.begin(), priority);
}

// Most nodes end after a move or two, so picking beats sorting.
std::optional<Move> MovePicker::next() {
  if (taken_ == moves_.size()) return std::nullopt;
  std::size_t best = taken_;
  for (std::size_t i = taken_ + 1; i < moves_.size(); ++i) {
    if (priorities_[i] > priorities_[best]) best = i;
  }
  std::swap(moves_[taken_], moves_[best]);
  std::swap(priorities_[taken_], priorities_[best]);
  return moves_[taken_++];
}

}  // namespace ajeeb::search
