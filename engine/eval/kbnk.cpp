#include "engine/eval/kbnk.hpp"

#include <mutex>
#include <utility>

#include "engine/eval/bare_king.hpp"

namespace ajeeb::eval {
namespace {

using chess::Bitboard;
using chess::Square;

/// The stronger side's men. The bishop is on a dark square.
struct Trio {
  Square king, bishop, knight;

  [[nodiscard]] std::size_t index() const {
    return (static_cast<std::size_t>(king) * 32 + static_cast<std::size_t>(bishop) / 2) * 64 +
           static_cast<std::size_t>(knight);
  }
  [[nodiscard]] Bitboard pieces() const { return Bitboard(bishop) | Bitboard(knight); }
  [[nodiscard]] Bitboard diagonals() const {
    return chess::bishop_attacks(bishop, Bitboard(king) | Bitboard(knight));
  }
};

void for_each_trio(const auto& visit) {
  for (const Square king : chess::all_squares) {
    for (const Square bishop : ~chess::light_squares & ~Bitboard(king)) {
      for (const Square knight : ~(Bitboard(king) | Bitboard(bishop)))
        visit(Trio{king, bishop, knight});
    }
  }
}

/// The distance to mate, by retrograde analysis. Each entry is a set of the bare king's squares.
class MateDistances {
 public:
  [[nodiscard]] bool is_complete() const { return complete_; }

  /// One more than the moves to mate, with the bare king to move. It is 0 if none is known.
  [[nodiscard]] int step_of(Trio trio, Square bare) const {
    int step = 0;
    for (std::size_t bit = 0; bit < step_bits_.size(); ++bit)
      step |= static_cast<int>(step_bits_[bit][trio.index()].contains(bare)) << bit;
    return step;
  }

  /// Finds the positions that take one move more than those found so far.
  void step() {
    ++steps_;
    complete_ = true;
    const Sets won = won_;
    for_each_trio([&](Trio trio) {
      const std::size_t index = trio.index();
      if (steps_ > 1 && won[index] == seen_[index]) return;
      const Bitboard attacked = trio.diagonals() | chess::knight_attacks[trio.knight];
      const Bitboard legal = bare_king::apart_from(trio.king, trio.pieces()) & ~attacked;
      const auto lost_if = [&](Bitboard wins) {
        return bare_king::wins_with_black_to_move(trio.king, trio.pieces(), attacked, wins & legal);
      };
      const Bitboard lost_before = steps_ > 1 ? lost_if(seen_[index]) : Bitboard();
      const Bitboard newly_lost = lost_if(won[index]) & ~lost_before;
      seen_[index] = won[index];
      if (newly_lost.any()) add_losses(trio, newly_lost);
    });
  }

 private:
  using Sets = std::vector<Bitboard>;
  static constexpr std::size_t trios = std::size_t{64} * 32 * 64;

  void add_losses(Trio trio, Bitboard lost) {
    complete_ = false;
    for (std::size_t bit = 0; bit < step_bits_.size(); ++bit) {
      if ((steps_ >> bit & 1) != 0) step_bits_[bit][trio.index()] |= lost;
    }
    const auto [king, bishop, knight] = trio;
    const Bitboard vacant = ~(trio.pieces() | Bitboard(king));
    for (const Square from : chess::king_attacks[king] & vacant)
      won_[Trio{from, bishop, knight}.index()] |= lost;
    for (const Square from : chess::knight_attacks[knight] & vacant)
      won_[Trio{king, bishop, from}.index()] |= lost;
    // The bare king cannot be in the bishop's way, for it would have been in check.
    for (const Square from : trio.diagonals() & vacant)
      won_[Trio{king, from, knight}.index()] |= lost;
  }

  Sets won_ = Sets(trios);   ///< With the stronger side to move. It includes illegal positions.
  Sets seen_ = Sets(trios);  ///< What `won_` was at the last step.
  std::vector<Sets> step_bits_ = std::vector(6, Sets(trios));
  unsigned steps_ = 0;
  bool complete_ = false;
};

/// Like MateDistances::step_of, for a position in which the bare king is to move.
int step_of(const MateDistances& distances, const chess::Position& position) {
  const chess::Board& board = position.board();
  const int mirror = (board.diagonal & chess::light_squares).any() ? 7 : 0;
  const auto seen = [mirror](Square square) {
    return static_cast<Square>(static_cast<int>(square) ^ mirror);
  };
  const chess::Color bare = position.side_to_move();
  return distances.step_of(
      {seen(board.king[~bare]), seen(board.diagonal.first()), seen(board.knights.first())},
      seen(board.king[bare]));
}

struct Mates {
  std::vector<chess::Move> moves;
  int length = 0;
};

Mates quickest_mates(const chess::Position& position, std::span<const chess::Move> moves,
                     const std::function<bool()>& has_time) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  static MateDistances distances;
  while (true) {
    Mates quickest;
    for (const chess::Move move : moves) {
      const int step = step_of(distances, position.after(move));
      if (step == 0 || (quickest.length > 0 && step > quickest.length)) continue;
      if (std::exchange(quickest.length, step) != step) quickest.moves.clear();
      quickest.moves.push_back(move);
    }
    if (quickest.length > 0 || distances.is_complete() || !has_time()) return quickest;
    distances.step();
  }
}

}  // namespace

bool has_kbnk(const chess::Position& position) {
  const chess::Board& board = position.board();
  return board.occupied().count() == 4 && !board.men[~position.side_to_move()].several() &&
         board.knights.any() && board.pieces(chess::PieceType::bishop).any();
}

std::vector<chess::Move> quickest_kbnk_mates(const chess::Position& position,
                                             std::span<const chess::Move> moves,
                                             const std::function<bool()>& has_time) {
  return quickest_mates(position, moves, has_time).moves;
}

std::vector<chess::Move> kbnk_mating_line(chess::Position position,
                                          std::span<const chess::Move> moves,
                                          const std::function<bool()>& has_time) {
  std::vector<chess::Move> line;
  for (Mates mates = quickest_mates(position, moves, has_time); !mates.moves.empty();) {
    line.push_back(mates.moves.front());
    const chess::Position defending = position.after(line.back());
    mates = {};
    chess::Move defence = chess::Move::none();
    for (const chess::Move reply : defending.legal_moves()) {
      const chess::Position next = defending.after(reply);
      const chess::MoveList legal = next.legal_moves();
      Mates after_reply = quickest_mates(next, {legal.begin(), legal.end()}, has_time);
      if (after_reply.length <= mates.length) continue;
      mates = std::move(after_reply);
      defence = reply;
      position = next;
    }
    if (defence != chess::Move::none()) line.push_back(defence);
  }
  return line;
}

}  // namespace ajeeb::eval
