#pragma once

#include "engine/chess/geometry.hpp"
#include "engine/hidden/values.hpp"

namespace ajeeb::hidden {

/// A capture that the values decide.
struct Duel {
  Man attacker;
  Man defender;

  [[nodiscard]] bool is_won(const Values& values) const {
    return value_of(values, attacker) >= value_of(values, defender);
  }
};

/// A position that also tracks the starting square of each man, which identifies its hidden value.
class Field {
 public:
  explicit Field(const chess::Position& start)
      : Field(start, chess::tabulate([](Square square) { return square; })) {}

  [[nodiscard]] const chess::Position& position() const { return position_; }
  [[nodiscard]] Man man_on(Square square) const { return men_[square]; }

  /// Returns nothing for a move that succeeds whatever the values are.
  [[nodiscard]] std::optional<Duel> duel(Move move) const {
    const chess::Piece defender = position_.piece_on(move.to());
    if (move.kind() != Move::Kind::normal || defender == chess::Piece::none ||
        type_of(defender) == chess::PieceType::queen)
      return std::nullopt;
    return Duel{men_[move.from()], men_[move.to()]};
  }

  /// Whether `move` is a capture that fails under `values`.
  [[nodiscard]] bool fails(Move move, const Values& values) const {
    const auto contest = duel(move);
    return contest && !contest->is_won(values);
  }

  [[nodiscard]] Field after(Move move) const {
    Field next(position_.after(move), men_);
    if (move.kind() == Move::Kind::castling) {
      const chess::CastlingSquares to = chess::castling_squares(move.from(), move.to());
      next.men_[to.king] = men_[move.from()];
      next.men_[to.rook] = men_[move.to()];
    } else {
      next.men_[move.to()] =
          move.kind() == Move::Kind::promotion ? promoted_man : men_[move.from()];
    }
    return next;
  }
  /// The position after the attacker loses its duel and leaves the board.
  [[nodiscard]] Field after_fall(Move move) const {
    return {position_.after_losing(move.from()), men_};
  }
  [[nodiscard]] Field after_null_move() const { return {position_.after_null_move(), men_}; }

  /// Whether a fall has left its side's king attacked. Such a position cannot be played from.
  [[nodiscard]] bool king_is_exposed() const {
    return position_.board().checkers(~position_.side_to_move()).any();
  }

  /// `values` are by man; the result is by where those men stand now.
  [[nodiscard]] Values placed(const Values& values, Color side) const {
    Values here{};
    for (const Square square : position_.board().men[side])
      here[square] = value_of(values, men_[square]);
    return here;
  }

 private:
  Field(const chess::Position& position, const chess::BySquare<Man>& men)
      : position_(position), men_(men) {}

  chess::Position position_;
  chess::BySquare<Man> men_;  ///< Means nothing on an empty square.
};

}  // namespace ajeeb::hidden
