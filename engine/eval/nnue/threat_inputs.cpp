#include "engine/eval/nnue/threat_inputs.hpp"

#include "engine/eval/attacks.hpp"

namespace ajeeb::eval {
namespace threats {
namespace {

using namespace chess;
using enum PieceType;

/// Calls `visit` with each type as a constant, so that nothing branches on it.
template <class Visit>
void for_each_piece_type(Visit visit) {
  visit(knight);
  visit(bishop);
  visit(rook);
  visit(queen);
}

/// Finds the inputs for one side. Its tests are unpredictable, so most
/// are written as arithmetic and not as branches.
template <Color Us>
class Finder {
 public:
  static Attacks attacks_on(const Board& board) {
    const auto men = [&](PieceType type) { return board.pieces(type) & board.men[Us]; };
    Attacks attacks;
    attacks.add(pawn, men(pawn).template shifted<forward(Us) - 1>());
    attacks.add(pawn, men(pawn).template shifted<forward(Us) + 1>());
    for_each_piece_type([&](PieceType type) {
      for (const Square from : men(type))
        attacks.add(type, attacks_of(make_piece(Us, type), from, board.occupied()));
    });
    attacks.add(king, king_attacks[board.king[Us]]);
    return attacks;
  }

  Finder(const Board& board, Color mover, const ByColor<Attacks>& attacks, std::uint16_t* inputs)
      : board_(board),
        occupied_(board.occupied()),
        ours_(attacks[Us]),
        theirs_(attacks[~Us]),
        waits_(mover != Us),
        next_(inputs) {}

  /// Returns the end of the inputs.
  std::uint16_t* find() {
    add_attacked_men();
    add_safe_checks();
    add_pawn_pushes();
    add_attacks_on_queen();
    add_pins();
    add_passed_pawns();
    return next_;
  }

 private:
  void add(int input, bool is_active = true) {
    *next_ = static_cast<std::uint16_t>(input);
    next_ += is_active;
  }
  /// Numbers the subjects of a group. The mover's are even.
  [[nodiscard]] int subject(int kind) const { return 2 * kind + waits_; }

  [[nodiscard]] Bitboard men(Color side, PieceType type) const {
    return board_.pieces(type) & board_.men[side];
  }
  /// From 0 for a pawn to 4 for a queen.
  [[nodiscard]] int type_on(Square square) const {
    return (board_.knights | board_.pieces(rook)).contains(square) +
           2 * (board_.diagonal ^ board_.straight).contains(square) +
           4 * board_.pieces(queen).contains(square);
  }

  void add_attacked_men() {
    const Bitboard by_no_greater = theirs_.by[pawn] | (theirs_.up_to_minors() & ~board_.pawns) |
                                   (theirs_.by[rook] & board_.straight) |
                                   (theirs_.by[queen] & board_.pieces(queen));
    const Bitboard outnumbered =
        (theirs_.all & ~ours_.all) | (theirs_.twice & ~(board_.pawns & ours_.by[pawn]));
    const Bitboard victims = board_.men[Us] & ~Bitboard(board_.king[Us]);
    for (const Square square : victims&(by_no_greater | outnumbered)) {
      const int least_attacker =
          4 - theirs_.by[pawn].contains(square) - theirs_.up_to_minors().contains(square) -
          theirs_.up_to_rooks().contains(square) - theirs_.up_to_queens().contains(square);
      const int defence = ours_.all.contains(square) +
                          (ours_.twice | ours_.by[pawn]).contains(square) +
                          ours_.by[pawn].contains(square);
      add(threat_groups::attacked_man.input(subject(type_on(square)), least_attacker, defence,
                                            theirs_.twice.contains(square)));
    }
  }

  void add_safe_checks() {
    const Square target = board_.king[~Us];
    const Bitboard safe =
        ~board_.men[Us] &
        (~theirs_.all | (ours_.twice & ~theirs_.twice & (theirs_.by[king] | theirs_.by[queen])));
    ByPieceType<Bitboard> checks{};
    Bitboard all_checks;
    for_each_piece_type([&](PieceType type) {
      checks[type] = attacks_of(make_piece(Us, type), target, occupied_) & ours_.by[type] & safe;
      all_checks |= checks[type];
    });
    if (all_checks.empty()) return;

    const int escapes = std::min(2, (theirs_.by[king] & ~board_.men[~Us] & ~ours_.all).count());
    for_each_piece_type([&](PieceType type) {
      const bool is_contact = (checks[type] & theirs_.by[king]).any();
      const bool is_special = (checks[type] & (occupied_ | theirs_.by[king])).any();
      const int kind = 2 * is_special + (is_contact | (checks[type].several() & !is_special));
      add(threat_groups::safe_check.input(subject(static_cast<int>(type) - 1), kind, escapes),
          checks[type].any());
    });
  }

  enum NextAttack : std::uint8_t {
    pawn_on_piece,
    pawn_on_pieces,
    promotion,
    knight_on_queen,
    bishop_on_queen,
    rook_on_queen
  };
  void add_next_attack(int attack, Bitboard ways) {
    add(threat_groups::next_attack.input(subject(0), attack), ways.any());
  }

  void add_pawn_pushes() {
    Bitboard pushes = men(Us, pawn).template shifted<forward(Us)>() & ~occupied_;
    pushes |= (pushes & Bitboard::rank(relative_rank(Us, 2))).template shifted<forward(Us)>();
    pushes &= ~occupied_ & ~theirs_.by[pawn] & (ours_.all | ~theirs_.all);
    const Bitboard victims = attacks_of_pawns<Us>(pushes) & board_.men[~Us] & ~board_.pawns;
    add_next_attack(pawn_on_piece + victims.several(), victims);
    add_next_attack(promotion, pushes & back_rank(~Us));
  }

  void add_attacks_on_queen() {
    const Bitboard queens = men(~Us, queen);
    if (queens.several() || queens.empty()) return;
    const Square target = queens.first();
    const Bitboard safe =
        (~theirs_.all | (ours_.twice & ~theirs_.twice)) & ~board_.men[Us] & ~theirs_.by[pawn];
    const Bitboard in_line = safe & theirs_.by[queen];
    add_next_attack(knight_on_queen, safe & ours_.by[knight] & knight_attacks[target]);
    add_next_attack(bishop_on_queen, in_line & ours_.by[bishop] & diagonal_rays[target]);
    add_next_attack(rook_on_queen,
                    in_line & ours_.by[rook] & straight_rays[target] & ~theirs_.up_to_minors());
  }

  /// One man stands between a slider and the enemy king. It is pinned, or can discover a check.
  void add_pins() {
    const Square target = board_.king[~Us];
    const Bitboard in_line =
        (board_.diagonal & diagonal_rays[target]) | (board_.straight & straight_rays[target]);
    for (const Square slider : in_line& board_.men[Us]) {
      const Bitboard blockers = between[target][slider] & occupied_;
      if (blockers.count() != 1 || blockers.contains(board_.king[Us])) continue;
      add(threat_groups::pin.input(subject(type_on(slider) - 2), type_on(blockers.first()),
                                   (blockers & board_.men[Us]).any()));
    }
  }

  void add_passed_pawns() {
    const Bitboard held_back = ahead_of<~Us>(men(~Us, pawn) | theirs_.by[pawn]) | theirs_.by[pawn];
    for (const Square square : men(Us, pawn) & ~held_back) {
      const Square stop = square + forward(Us);
      const int path = !occupied_.contains(stop) * (1 + (~theirs_.all | ours_.all).contains(stop) +
                                                    !theirs_.all.contains(stop));
      add(threat_groups::passed_pawn.input(subject(relative_rank(Us, rank_of(square)) - 1), path,
                                           std::clamp(distance(board_.king[Us], stop), 1, 4) - 1,
                                           std::min(distance(board_.king[~Us], stop), 5)));
    }
  }

  const Board& board_;
  const Bitboard occupied_;
  const Attacks& ours_;
  const Attacks& theirs_;
  const bool waits_;  ///< Whether it is the other side's move.
  std::uint16_t* next_;
};

}  // namespace
}  // namespace threats

[[gnu::flatten]] ThreatInputs::ThreatInputs(const chess::Board& board, chess::Color mover) {
  using chess::Color;
  using threats::Finder;
  const chess::ByColor<Attacks> attacks = {Finder<Color::white>::attacks_on(board),
                                           Finder<Color::black>::attacks_on(board)};
  std::uint16_t* end = Finder<Color::white>(board, mover, attacks, inputs_.data()).find();
  end = Finder<Color::black>(board, mover, attacks, end).find();
  size_ = static_cast<std::size_t>(end - inputs_.data());
}

}  // namespace ajeeb::eval
