#include "engine/policy/features.hpp"

#include "engine/eval/material.hpp"
#include "engine/policy/attack_map.hpp"
#include "engine/search/ordering/see.hpp"

namespace ajeeb::policy {
namespace {

using chess::Bitboard;
using chess::Move;
using chess::PieceType;
using chess::Position;
using chess::Square;
using eval::Score;

constexpr std::size_t no_victim = chess::piece_types.size();
constexpr std::size_t remembered_plies = 4;

std::size_t size_of(Score loss) {
  return static_cast<std::size_t>(std::ranges::upper_bound(score_steps, loss) -
                                  score_steps.begin());
}

std::size_t signed_size_of(Score score) {
  return score < 0 ? losses + size_of(-score) : size_of(score);
}

std::size_t victim_of(const Position& position, Move move) {
  if (!position.is_capture(move)) return no_victim;
  return move.kind() == Move::Kind::en_passant
             ? 0
             : static_cast<std::size_t>(type_of(position.piece_on(move.to())));
}

/// Where the man that makes the move ends. A castling move names the rook's square.
Square arrival_of(Move move) {
  return move.kind() == Move::Kind::castling ? chess::castling_squares(move.from(), move.to()).king
                                             : move.to();
}

Bitboard and_neighbours(Bitboard squares) {
  squares |= squares.shifted<1>() | squares.shifted<-1>();
  return squares | squares.shifted<8>() | squares.shifted<-8>();
}

/// Lists the inputs of one position, and of its moves.
class Describer {
 public:
  Describer(const chess::Game& game, std::span<const ShallowScore> all_scores,
            std::vector<Input>& inputs)
      : game_(game), all_scores_(all_scores), inputs_(inputs) {
    for (const ShallowScore& score : all_scores) {
      best_.at_once = std::max(best_.at_once, score.at_once);
      second_best_ = std::max(second_best_, std::min(score.resolved, best_.resolved));
      best_.resolved = std::max(best_.resolved, score.resolved);
    }
  }

  void describe_position() {
    using namespace of_position;
    for (const Square square : board_.occupied())
      add(man_on_square(man(now_, square), own(square)));
    for (const Square square : hanging_) add(hanging_man(man(now_, square), own(square)));
    for (const Square square : board_.castling_rooks) add(castling_rook(own(square)));
    add(colour_and_check(us_, now_.in_check()));
    const int number = now_.fullmove_number();
    add(move_number(number < 12 ? number : 9 + number / 4));
    add(men_left(board_.occupied().count()));
    add(best_score(signed_size_of(best_.resolved)));
    add(lead_of_best_move(size_of(best_.resolved - second_best_)));
    add(material_lead(std::max(eval::for_mover(now_, eval::material_balance(now_)) / 100 + 10, 0)));
    if (known_plies() < 2) return;
    const auto mover = [&](std::size_t ago) {
      return type_of(before(ago).piece_on(earlier(ago).from()));
    };
    add(last_move(mover(0), own(arrival_of(earlier(0)))));
    add(own_last_move(mover(1), own(arrival_of(earlier(1)))));
    add(last_victims(victim_of(before(0), earlier(0)), victim_of(before(1), earlier(1))));
  }

  void describe(Move move, const ShallowScore& score) {
    const Position next = now_.after(move);
    const AttackMap attacks(next);
    const Square to = arrival_of(move);
    const Candidate candidate{move,    type_of(now_.piece_on(move.from())),
                              to,      next,
                              attacks, attacks_of(next.piece_on(to), to, next.board().occupied())};
    describe_kind(candidate);
    describe_score(candidate, score);
    describe_contacts(candidate);
    describe_consequences(candidate);
    describe_surroundings(candidate);
    describe_history(candidate);
  }

 private:
  struct Candidate {
    Move move{};
    PieceType type{};
    Square to{};
    const Position& next;
    const AttackMap& attacks;  ///< Those of `next`.
    Bitboard reach;            ///< What the mover attacks from `to`.
  };

  void add(Input input) { inputs_.push_back(input); }

  [[nodiscard]] Square own(Square square) const {
    return chess::make_square(file_of(square), relative_rank(us_, rank_of(square)));
  }
  [[nodiscard]] int ranks_ahead(Square square, Square of) const {
    return rank_of(own(square)) - rank_of(own(of));
  }
  /// From 0 to 5 for the mover's men, and on to 11 for the other side's.
  [[nodiscard]] int man(const Position& position, Square square) const {
    const chess::Piece piece = position.piece_on(square);
    return static_cast<int>(type_of(piece)) + (color_of(piece) == us_ ? 0 : 6);
  }

  [[nodiscard]] std::size_t known_plies() const {
    return std::min(game_.moves().size(), remembered_plies);
  }
  /// The last move is 0 plies ago.
  [[nodiscard]] Move earlier(std::size_t ago) const {
    return game_.moves()[game_.moves().size() - 1 - ago];
  }
  [[nodiscard]] const Position& before(std::size_t ago) const {
    return game_.positions()[game_.moves().size() - 1 - ago];
  }

  void describe_kind(const Candidate& it) {
    using namespace of_move;
    const Square from = it.move.from();
    add(origin(it.type, own(from)));
    add(destination(it.type, own(it.to)));
    add(step(it.type, 7 + file_of(it.to) - file_of(from), 7 + ranks_ahead(it.to, from)));
    add(victim_and_check(it.type, victim_of(now_, it.move), it.next.in_check()));
    if (it.move.kind() != Move::Kind::normal)
      add(kind_and_promotion(it.move.kind(), static_cast<int>(it.move.promotion()) - 1));
    constexpr std::array gains = {-250, -50, 0, 50, 250};
    add(exchange(it.type, std::ranges::partition_point(gains, [&](Score gain) {
                            return search::see_ge(now_, it.move, gain);
                          }) - gains.begin()));
  }

  void describe_score(const Candidate& it, const ShallowScore& score) {
    using namespace of_move;
    add(static_loss(size_of(best_.at_once - score.at_once), now_.is_capture(it.move)));
    add(resolved_loss(size_of(best_.resolved - score.resolved), now_.is_capture(it.move)));
    add(resolved_score(signed_size_of(score.resolved)));
    add(place_by_score(std::ranges::count_if(
        all_scores_, [&](const ShallowScore& other) { return other.resolved > score.resolved; })));
    const std::span<const Position> positions = game_.positions();
    const auto reversible = static_cast<std::size_t>(it.next.halfmove_clock());
    if (const auto seen = std::ranges::count(positions.last(std::min(reversible, positions.size())),
                                             it.next.key(), &Position::key))
      add(repetitions(seen));
  }

  /// What touches the man that moves.
  void describe_contacts(const Candidate& it) {
    using namespace of_move;
    const Square from = it.move.from();
    add(safety_before(it.type, attacks_.least_attacker(~us_, from), attacks_.attackers(~us_, from),
                      attacks_.attackers(us_, from)));
    add(safety_after(it.type, it.attacks.least_attacker(~us_, it.to),
                     it.attacks.attackers(~us_, it.to), it.attacks.attackers(us_, it.to)));

    const chess::Board& board = it.next.board();
    const Bitboard old_reach = attacks_of(now_.piece_on(from), from, board_.occupied());
    const Bitboard notable = it.attacks.hanging(~us_) | (hanging_ & board_.men[us_]);
    for (const Square square : it.reach& board.occupied())
      add(reaches(it.type, man(it.next, square), notable.contains(square),
                  old_reach.contains(square)));
    for (const Square square : old_reach & ~it.reach & board.occupied() & ~Bitboard(it.to))
      add(no_longer_reaches(it.type, man(it.next, square),
                            attacks_.attacked_by(~us_).contains(square)));
    const auto mobility = [&](Bitboard reach, Bitboard own_men) {
      return ((reach & ~own_men).count() + 1) / (it.type == PieceType::queen ? 3 : 2);
    };
    add(mobility_before_and_after(it.type, mobility(old_reach, board_.men[us_]),
                                  mobility(it.reach, board.men[us_])));

    const Bitboard behind =
        attacks_of(it.next.piece_on(it.to), it.to, board.occupied() & ~it.reach) & ~it.reach;
    for (const Square square : behind& board.men[~us_] & ~board.pawns)
      add(x_ray(it.type, man(it.next, (chess::between[it.to][square] & board.occupied()).first()),
                type_of(it.next.piece_on(square))));
  }

  /// What it changes for the other men.
  void describe_consequences(const Candidate& it) {
    using namespace of_move;
    const chess::Board& board = it.next.board();
    const Bitboard others = board.occupied() & ~Bitboard(it.to);
    const Bitboard still_hanging = it.attacks.hanging(us_) | it.attacks.hanging(~us_);
    for (const Square square : (hanging_ | still_hanging) & others)
      add(hanging(man(it.next, square), hanging_.contains(square), still_hanging.contains(square)));
    const Bitboard attacked = it.attacks.attacked_by(us_);
    for (const Square square : attacked & ~attacks_.attacked_by(us_) & ~it.reach & others)
      add(discovered(man(it.next, square), true));
    for (const Square square : attacks_.attacked_by(~us_) & ~it.attacks.attacked_by(~us_) & others)
      add(discovered(man(it.next, square), false));
    const Bitboard zone = chess::king_attacks[board.king[~us_]];
    add(king_attack(it.type, (it.reach & zone).count(), (attacked & zone).count()));
  }

  void describe_surroundings(const Candidate& it) {
    using namespace of_move;
    const Square from = it.move.from();
    const auto offset_from = [&](const auto& block, Square king) {
      add(block(it.type, std::abs(file_of(it.to) - file_of(king)), 7 + ranks_ahead(it.to, king)));
    };
    offset_from(from_enemy_king, board_.king[~us_]);
    offset_from(from_own_king, board_.king[us_]);

    const Bitboard others = board_.occupied() & ~Bitboard(from) & ~Bitboard(it.to);
    for (const Square square : and_neighbours(and_neighbours(Bitboard(it.to))) & others)
      add(near_destination(it.type, man(now_, square), 2 + file_of(square) - file_of(it.to),
                           2 + ranks_ahead(square, it.to)));
    for (const Square square : chess::king_attacks[from] & others)
      add(near_origin(it.type, man(now_, square), 1 + file_of(square) - file_of(from),
                      1 + ranks_ahead(square, from)));

    const auto has_pawn = [&](chess::Color side, Square square) {
      return (board_.pawns & board_.men[side] & others & Bitboard::file(file_of(square))).any();
    };
    add(files(it.type, has_pawn(us_, from), has_pawn(~us_, from), has_pawn(us_, it.to),
              has_pawn(~us_, it.to)));
    if (it.type == PieceType::pawn && is_passed(it.to, board_.pawns & board_.men[~us_]))
      add(passed_pawn(rank_of(own(it.to))));
  }

  [[nodiscard]] bool is_passed(Square square, Bitboard enemy_pawns) const {
    for (const Square pawn : enemy_pawns& and_neighbours(Bitboard::file(file_of(square)))) {
      if (ranks_ahead(pawn, square) > 0) return false;
    }
    return true;
  }

  /// People answer the last move, and go on with their own.
  void describe_history(const Candidate& it) {
    using namespace of_move;
    const Square from = it.move.from();
    for (std::size_t ago = 0; ago < known_plies(); ++ago) {
      const Square left = earlier(ago).from();
      const Square went = arrival_of(earlier(ago));
      add(from_earlier_move(ago, distance(went, from), distance(went, it.to)));
      if (it.to == left || chess::between[from][it.to].contains(left))
        add(into_vacated_square(ago, it.type, it.to == left));
      const chess::Piece piece = before(ago).piece_on(left);
      if (now_.piece_on(went) != piece) continue;
      const Bitboard reach = attacks_of(piece, went, board_.occupied());
      add(contact_with_earlier_mover(ago, reach.contains(from), reach.contains(it.to),
                                     it.reach.contains(went)));
    }
    if (known_plies() < 2 || !now_.is_capture(it.move)) return;
    if (it.to == earlier(0).to() && before(0).is_capture(earlier(0)))
      add(recapture(victim_of(before(0), earlier(0)), victim_of(now_, it.move)));
    if (before(1).is_legal(it.move) && victim_of(before(1), it.move) == victim_of(now_, it.move))
      add(declined_capture(victim_of(now_, it.move)));
  }

  const chess::Game& game_;
  const Position& now_ = game_.position();
  const chess::Board& board_ = now_.board();
  const chess::Color us_ = now_.side_to_move();
  const AttackMap attacks_{now_};
  const Bitboard hanging_ = attacks_.hanging(us_) | attacks_.hanging(~us_);
  std::span<const ShallowScore> all_scores_;
  ShallowScore best_{-search::infinite_score, -search::infinite_score};
  Score second_best_ = -search::infinite_score;
  std::vector<Input>& inputs_;
};

}  // namespace

Features::Features(const chess::Game& game, std::span<const Move> moves,
                   std::span<const ShallowScore> move_scores) {
  constexpr std::size_t usual_inputs = 52;
  inputs_.reserve((moves.size() + 1) * usual_inputs);
  ends_.reserve(moves.size() + 1);
  Describer describer(game, move_scores, inputs_);
  describer.describe_position();
  ends_.push_back(inputs_.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    describer.describe(moves[i], move_scores[i]);
    ends_.push_back(inputs_.size());
  }
}

}  // namespace ajeeb::policy
