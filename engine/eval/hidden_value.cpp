#include "engine/eval/hidden_value.hpp"

#include "engine/eval/piece_square.hpp"

namespace ajeeb::eval {
namespace {

using chess::Bitboard;
using chess::Color;
using chess::PieceType;
using chess::Square;
using hidden::Odds;

// These numbers are not tuned. Queens and kings always have the same value, so they get no term.
constexpr chess::ByPieceType<int> usual_value = {4, 6, 6, 6, 0, 0};
constexpr chess::ByPieceType<Score> worth_of_a_point = {20, 30, 30, 45, 0, 0};
constexpr int least_strong_value = 6;
/// The bonus for a man that is sure to beat a strong enemy within two squares. A man that is sure
/// to lose gets the same penalty.
constexpr Score hunting_bonus = 8;

constexpr auto within_two = chess::tabulate([](Square centre) {
  Bitboard zone;
  for (const Square neighbour : chess::king_attacks[centre]) zone |= chess::king_attacks[neighbour];
  return zone;
});

}  // namespace

Score HiddenValue::strength(const hidden::Field& field) const {
  int sum = 0;
  for (const Square square : field.position().board().occupied()) {
    const chess::Piece piece = field.position().piece_on(square);
    const int excess =
        odds_.strength(field.man_on(square)) - usual_value[type_of(piece)] * Odds::certain;
    sum += for_side(color_of(piece), excess) * worth_of_a_point[type_of(piece)];
  }
  return sum / Odds::certain;
}

Score HiddenValue::hunting(const hidden::Field& field) const {
  const chess::Board& board = field.position().board();
  const Bitboard others = ~(board.pieces(PieceType::king) | board.pieces(PieceType::queen));
  int sum = 0;
  for (const Square enemy : board.men[~player_] & others) {
    if (odds_.strength(field.man_on(enemy)) < least_strong_value * Odds::certain) continue;
    for (const Square own : board.men[player_] & others & within_two[enemy]) {
      sum += 2 * odds_.of_winning({field.man_on(own), field.man_on(enemy)}) - Odds::certain;
    }
  }
  return for_side(player_, sum) * hunting_bonus / Odds::certain;
}

Score HiddenValue::evaluate(const hidden::Field& field) const {
  return PieceSquare::evaluate(field.position()) +
         for_mover(field.position(), strength(field) + hunting(field));
}

Terms HiddenValue::explain(const hidden::Field& field) const {
  Terms terms = PieceSquare::explain(field.position());
  terms.push_back({"likely values", strength(field)});
  terms.push_back({"hunting and avoiding", hunting(field)});
  return terms;
}

}  // namespace ajeeb::eval
