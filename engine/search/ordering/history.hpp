#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "engine/search/ordering/stack.hpp"
#include "engine/search/tunables.hpp"

namespace ajeeb::search {

[[nodiscard]] inline bool is_quiet(const chess::Position& position, chess::Move move) {
  return !position.is_capture(move) && move.kind() != chess::Move::Kind::promotion;
}

/// History gravity: adds `bonus` so that old results decay and `value` stays within `max_history`.
inline void apply_bonus(std::int16_t& value, int bonus, int max_history) {
  value = static_cast<std::int16_t>(value + bonus - value * std::abs(bonus) / max_history);
}

/// Move-ordering statistics. Quiet moves have butterfly history, split by whether their squares are
/// attacked, and continuation history for each of the two moves before.
/// Captures have their own, split by whether the victim is defended.
class MoveHistory {
 public:
  static constexpr int max_history = 16'384;

  ContinuationTable& after_null_move() { return after_null_move_; }

  /// Notes in `frame` the move that is about to be searched.
  void record_move(Frame& frame, const chess::Position& position, chess::Move move) {
    frame.played = {move, position.piece_on(move.from()), is_quiet(position, move)};
    frame.continuation = &continuations_[frame.played.piece][move.to()];
  }
  void record_null_move(Frame& frame) {
    frame.played = {};
    frame.continuation = &after_null_move_;
  }

  [[nodiscard]] int quiet_score(const Frame& frame, chess::Piece piece, chess::Move move) {
    const auto after = [&](int plies) {
      return (*frame.earlier(plies).continuation)[piece][move.to()];
    };
    return butterfly(frame, piece, move) + after(1) + after(2);
  }
  [[nodiscard]] std::int16_t& capture_score(const Frame& frame, const chess::Position& position,
                                            chess::Move move) {
    const chess::Piece victim = position.piece_on(move.to());
    return captures_[position.piece_on(move.from())][move.to()]
                    [victim == chess::Piece::none ? chess::PieceType::pawn : type_of(victim)]
                    [frame.threats.all().contains(move.to()) ? 1 : 0];
  }
  [[nodiscard]] int score(const Frame& frame, const chess::Position& position, chess::Move move) {
    return is_quiet(position, move) ? quiet_score(frame, position.piece_on(move.from()), move)
                                    : capture_score(frame, position, move);
  }

  /// Gives a bonus to `best`, which caused a beta cutoff, and a malus to the `failed_moves` tried
  /// before it.
  void learn_from_cutoff(Frame& frame, const chess::Position& position, chess::Move best,
                         const chess::MoveList& failed_moves, int depth) {
    const bool quiet = is_quiet(position, best);
    if (quiet) frame.killer = best;
    adjust(frame, position, best, bonus(depth));
    for (const chess::Move failure : failed_moves) {
      // A cutoff by a capture is no evidence against the quiet moves.
      if (quiet || !is_quiet(position, failure)) adjust(frame, position, failure, malus(depth));
    }
  }

  /// The TT's `move` need not be legal.
  static void learn_from_tt_cutoff(const Frame& frame, const chess::Position& position,
                                   chess::Move move, int depth) {
    if (move != chess::Move::none() && is_quiet(position, move) &&
        position.board().men[position.side_to_move()].contains(move.from()))
      adjust_continuations(frame, position.piece_on(move.from()), move,
                           bonus(depth) * tunables::tt_cutoff_bonus_percent / 100);
  }

  /// When every move of `frame` fails low, the opponent's last move was a good one.
  void learn_from_fail_low(const Frame& frame, int depth) {
    const Frame& parent = frame.earlier(1);
    if (parent.played.quiet)
      adjust_quiet(parent, parent.played.piece, parent.played.move,
                   bonus(depth) * tunables::fail_low_bonus_percent / 100);
  }

  /// The move of `frame` beat alpha in a reduced search, and has been searched again.
  static void learn_from_research(const Frame& frame, bool confirmed, int depth) {
    if (frame.played.quiet)
      adjust_continuations(
          frame, frame.played.piece, frame.played.move,
          (confirmed ? bonus(depth) : malus(depth)) * tunables::research_bonus_percent / 100);
  }

  /// The move of `frame` changed the static evaluation by `gain`, for the side that made it.
  void learn_from_evaluation(const Frame& frame, Score gain) {
    constexpr Score largest = 100;
    if (frame.played.quiet)
      apply_bonus(butterfly(frame, frame.played.piece, frame.played.move),
                  std::clamp(gain + tunables::evaluation_bonus_offset, -largest, largest) *
                      tunables::evaluation_bonus,
                  max_history);
  }

 private:
  static int bonus(int depth) {
    return std::min(tunables::bonus_per_depth * (3 * depth - 1) / 3, tunables::greatest_bonus);
  }
  static int malus(int depth) {
    return -std::min(tunables::malus_per_depth * (3 * depth - 1) / 3, tunables::greatest_malus);
  }

  std::int16_t& butterfly(const Frame& frame, chess::Piece piece, chess::Move move) {
    const std::uint64_t attacked = frame.threats.all().bits();
    const auto from = static_cast<std::size_t>(move.from());
    const auto to = static_cast<std::size_t>(move.to());
    return butterfly_[color_of(piece)][from][2 * (attacked >> from & 1) + (attacked >> to & 1)][to];
  }

  static void adjust_continuations(const Frame& frame, chess::Piece piece, chess::Move move,
                                   int bonus) {
    for (const int plies : {1, 2})
      apply_bonus((*frame.earlier(plies).continuation)[piece][move.to()], bonus, max_history);
  }

  void adjust_quiet(const Frame& frame, chess::Piece piece, chess::Move move, int bonus) {
    apply_bonus(butterfly(frame, piece, move), bonus, max_history);
    adjust_continuations(frame, piece, move, bonus);
  }

  void adjust(const Frame& frame, const chess::Position& position, chess::Move move, int bonus) {
    if (!is_quiet(position, move))
      return apply_bonus(capture_score(frame, position, move), bonus, max_history);
    adjust_quiet(frame, position.piece_on(move.from()), move, bonus);
  }

  chess::ByColor<std::array<std::array<std::array<std::int16_t, 64>, 4>, 64>> butterfly_{};
  ByDestination<chess::ByPieceType<std::array<std::int16_t, 2>>> captures_{};
  ByDestination<ContinuationTable> continuations_{};
  ContinuationTable after_null_move_{};
};

}  // namespace ajeeb::search
