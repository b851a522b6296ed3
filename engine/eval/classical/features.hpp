// What the classical evaluation counts. The evaluation weighs the counts, and the tuner fits the
// weights to them, through the same function.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "engine/chess/position.hpp"
#include "engine/eval/attacks.hpp"

namespace ajeeb::eval::features {

/// Each group has several features, numbered from 0.
enum class Group : std::uint8_t {
  material,
  placement,
  mobility,
  pawns,
  passers,
  pieces,
  threats,
  shelter,
  king_attack,
  tempo
};

struct GroupInfo {
  std::string_view name;
  int size;
};

inline constexpr std::array<GroupInfo, 10> groups = {{{"material", 5},
                                                      {"placement", 6 * 64},
                                                      {"mobility", 4 * 28},
                                                      {"pawn structure", 3 * 8},
                                                      {"passed pawns", 5 * 8},
                                                      {"pieces", 8},
                                                      {"threats", 4 * 6},
                                                      {"king shelter", 4 * 8},
                                                      {"king attack", 4 * 6},
                                                      {"tempo", 1}}};

/// Where each group begins among all features; last, how many there are.
inline constexpr auto group_starts = [] {
  std::array<int, groups.size() + 1> starts{};
  for (std::size_t i = 0; i < groups.size(); ++i) starts[i + 1] = starts[i] + groups[i].size;
  return starts;
}();
inline constexpr std::size_t count = group_starts.back();

constexpr std::size_t index_of(Group group, int feature) {
  const int index = group_starts[static_cast<std::size_t>(group)] + feature;
  return static_cast<std::size_t>(index);
}

inline constexpr int opening_phase = 24;

/// The game phase, from `opening_phase` down to 0 when only kings and pawns are left.
inline int phase_of(const chess::Board& board) {
  const int queens = board.pieces(chess::PieceType::queen).count();
  return std::min(
      board.knights.count() + board.diagonal.count() + 2 * board.straight.count() + queens,
      opening_phase);
}

namespace detail {

using chess::Bitboard;
using chess::Color;
using chess::PieceType;
using chess::Square;

inline Bitboard beside(Bitboard squares) { return squares.shifted<1>() | squares.shifted<-1>(); }

/// One side's features. `add(group, feature, times)` takes them.
template <Color Us, class Add>
class Counter {
 public:
  Counter(const chess::Board& board, Add add) : board_(board), add_(add) {
    attacks.add(PieceType::pawn, chess::attacks_of_pawns<Us>(pawns_));
    attacks.add(PieceType::king, chess::king_attacks[board.king[Us]]);
  }

  /// This also fills `attacks`.
  void count_men() {
    for (const Square square : pawns_) place(PieceType::pawn, square);
    place(PieceType::king, board_.king[Us]);
    count_pieces<PieceType::knight>();
    count_pieces<PieceType::bishop>();
    count_pieces<PieceType::rook>();
    count_pieces<PieceType::queen>();
    count_pawns();
    count_piece_bonuses();
    count_shelter();
  }

  void count_against(const Attacks& theirs) {
    count_passers(theirs);
    count_threats(theirs);
    count_king_attack(theirs);
  }

  Attacks attacks;

 private:
  static int rank(Square square) { return chess::relative_rank(Us, rank_of(square)); }

  /// The board is mirrored so that the side's own king stands on the right.
  void place(PieceType type, Square square) {
    const int file = file_of(board_.king[Us]) < 4 ? 7 - file_of(square) : file_of(square);
    add_(Group::placement, 64 * static_cast<int>(type) + 8 * rank(square) + file, 1);
    if (type != PieceType::king) add_(Group::material, static_cast<int>(type), 1);
  }

  template <PieceType Type>
  void count_pieces() {
    constexpr int kind = static_cast<int>(Type) - 1;
    const Bitboard useful =
        ~(pawns_ | Bitboard(board_.king[Us]) | chess::attacks_of_pawns<~Us>(their_pawns_));
    for (const Square square : board_.pieces(Type) & board_.men[Us]) {
      const Bitboard reach = attacks_of(make_piece(Us, Type), square, board_.occupied());
      attacks.add(Type, reach);
      place(Type, square);
      add_(Group::mobility, 28 * kind + (reach & useful).count(), 1);
      const int near_king = (reach & chess::king_attacks[board_.king[~Us]]).count();
      hits_near_king_[kind] += near_king;
      attackers_near_king_ += near_king > 0 ? 1 : 0;
    }
  }

  void count_pawns() {
    const Bitboard files = pawns_ | ahead_of<Us>(pawns_) | ahead_of<~Us>(pawns_);
    const Bitboard unopposed = ~ahead_of<~Us>(their_pawns_);
    for (const Square square : pawns_& beside(pawns_)) add_(Group::pawns, rank(square), 1);
    for (const Square square : pawns_& attacks.by[PieceType::pawn])
      add_(Group::pawns, 8 + rank(square), 1);
    add_(Group::pawns, 16, (pawns_ & ~beside(files)).count());
    add_(Group::pawns, 17, (pawns_ & ahead_of<Us>(pawns_)).count());
    add_(Group::pawns, 18, (pawns_ & unopposed & ~beside(pawns_ | ahead_of<Us>(pawns_))).count());
  }

  void count_piece_bonuses() {
    const Bitboard bishops = board_.pieces(PieceType::bishop) & board_.men[Us];
    const Bitboard knights = board_.knights & board_.men[Us];
    const Bitboard outposts = attacks.by[PieceType::pawn] & ~beside(ahead_of<~Us>(their_pawns_));
    const Bitboard free_rooks =
        board_.pieces(PieceType::rook) & board_.men[Us] & ~ahead_of<~Us>(pawns_);
    add_(Group::pieces, 0, bishops.several() ? 1 : 0);
    add_(Group::pieces, 1, (knights & outposts).count());
    add_(Group::pieces, 2, (bishops & outposts).count());
    add_(Group::pieces, 3, free_rooks.count());
    add_(Group::pieces, 4, (free_rooks & ~ahead_of<~Us>(their_pawns_)).count());
    add_(Group::pieces, 5,
         ((knights | bishops).template shifted<forward(Us)>() & board_.pawns).count());
    for (const Square bishop : bishops)
      add_(Group::pieces, 6,
           (pawns_ &
            (chess::light_squares.contains(bishop) ? chess::light_squares : ~chess::light_squares))
               .count());
  }

  /// Pawn shelter and pawn storm: how far ahead of the king each side's nearest pawn is, on the
  /// king's file and its neighbours.
  void count_shelter() {
    const Square king = board_.king[Us];
    const Bitboard row = Bitboard::rank(rank_of(king));
    for (int file = std::max(file_of(king) - 1, 0); file <= std::min(file_of(king) + 1, 7);
         ++file) {
      const auto gap = [&](Bitboard pawns) {
        pawns &= Bitboard::file(file) & (row | ahead_of<Us>(row));
        return pawns.empty() ? 7
                             : rank(Us == Color::white ? pawns.first() : pawns.last()) - rank(king);
      };
      const int offset = file == file_of(king) ? 0 : 8;
      add_(Group::shelter, offset + gap(pawns_), 1);
      add_(Group::shelter, 16 + offset + gap(their_pawns_), 1);
    }
  }

  void count_passers(const Attacks& theirs) {
    const Bitboard watched = ahead_of<~Us>(their_pawns_);
    for (const Square square : pawns_ & ~(watched | beside(watched) | ahead_of<~Us>(pawns_))) {
      const Square stop = square + forward(Us);
      add_(Group::passers, rank(square), 1);
      add_(Group::passers, 8 + rank(square), board_.occupied().contains(stop) ? 1 : 0);
      add_(Group::passers, 16 + rank(square),
           (ahead_of<Us>(Bitboard(square)) & (theirs.all | board_.men[~Us])).empty() ? 1 : 0);
      add_(Group::passers, 24 + rank(square), distance(stop, board_.king[Us]));
      add_(Group::passers, 32 + rank(square), distance(stop, board_.king[~Us]));
    }
  }

  void count_threats(const Attacks& theirs) {
    const Bitboard minors = attacks.by[PieceType::knight] | attacks.by[PieceType::bishop];
    const Bitboard safe_pushes =
        pawns_.shifted<forward(Us)>() & ~board_.occupied() & ~theirs.by[PieceType::pawn];
    for (int kind = 0; kind < 5; ++kind) {
      const Bitboard victims = board_.pieces(static_cast<PieceType>(kind)) & board_.men[~Us];
      add_(Group::threats, kind, (victims & attacks.by[PieceType::pawn]).count());
      add_(Group::threats, 6 + kind, (victims & minors).count());
      add_(Group::threats, 12 + kind, (victims & attacks.by[PieceType::rook]).count());
      add_(Group::threats, 18 + kind, (victims & attacks.all & ~theirs.all).count());
    }
    add_(Group::threats, 5,
         (chess::attacks_of_pawns<Us>(safe_pushes) & board_.men[~Us] & ~board_.pawns).count());
  }

  /// An attack counts for more with each piece that joins it.
  void count_king_attack(const Attacks& theirs) {
    const Square king = board_.king[~Us];
    const Bitboard weak = ~theirs.twice & (~theirs.all | theirs.by[PieceType::king]);
    const Bitboard safe = ~board_.men[Us] & (~theirs.all | (weak & attacks.twice));
    const Bitboard diagonal = chess::bishop_attacks(king, board_.occupied());
    const Bitboard straight = chess::rook_attacks(king, board_.occupied());
    const std::array checks = {chess::knight_attacks[king], diagonal, straight,
                               diagonal | straight};
    const int force = std::min(attackers_near_king_, 3);
    for (int kind = 0; kind < 4; ++kind) {
      const auto index = static_cast<std::size_t>(kind);
      add_(Group::king_attack, 4 * force + kind, hits_near_king_[index]);
      add_(Group::king_attack, 16 + kind,
           (checks[index] & safe & attacks.by[static_cast<PieceType>(kind + 1)]).any() ? 1 : 0);
    }
    add_(Group::king_attack, 20 + force, (chess::king_attacks[king] & weak & attacks.all).count());
  }

  const chess::Board& board_;
  Add add_;
  const Bitboard pawns_ = board_.pawns & board_.men[Us];
  const Bitboard their_pawns_ = board_.pawns & board_.men[~Us];
  std::array<int, 4> hits_near_king_{};
  int attackers_near_king_ = 0;
};

}  // namespace detail

/// Calls `add(group, feature, times)` with White's counts, and with Black's negated.
template <class Add>
void count_all(const chess::Position& position, Add add) {
  using chess::Color;
  const auto subtract = [&](Group group, int feature, int times) { add(group, feature, -times); };
  detail::Counter<Color::white, Add&> white(position.board(), add);
  detail::Counter<Color::black, decltype(subtract)> black(position.board(), subtract);
  white.count_men();
  black.count_men();
  white.count_against(black.attacks);
  black.count_against(white.attacks);
  add(Group::tempo, 0, position.side_to_move() == Color::white ? 1 : -1);
}

}  // namespace ajeeb::eval::features
