#include "engine/train/play/random_ending.hpp"

#include "engine/chess/game.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::train {
namespace {

using chess::PieceType;

struct Army {
  explicit Army(chess::Rng& rng) {
    constexpr std::array<std::pair<PieceType, int>, 5> pieces = {{{PieceType::knight, 3},
                                                                  {PieceType::bishop, 3},
                                                                  {PieceType::rook, 5},
                                                                  {PieceType::rook, 5},
                                                                  {PieceType::queen, 9}}};
    const std::size_t pawns = rng.below(7);
    men.assign(pawns, PieceType::pawn);
    men.push_back(PieceType::king);
    value = static_cast<int>(pawns);
    for (std::size_t left = rng.below(3); left > 0; --left) {
      const auto [type, worth] = pieces[rng.below(pieces.size())];
      men.push_back(type);
      value += worth;
    }
  }

  /// Pawns and kings stand more often in their own half, as in games.
  void place(chess::Color color, chess::Placement& placement, chess::Rng& rng) const {
    for (const PieceType type : men) {
      chess::Square square{};
      do {
        std::size_t rank = rng.below(8);
        if (type == PieceType::king) rank = std::min(rank, rng.below(8));
        if (type == PieceType::pawn) rank = 1 + std::min(rng.below(6), rng.below(6));
        if (color == chess::Color::black) rank = 7 - rank;
        square = static_cast<chess::Square>(8 * rank + rng.below(8));
      } while (placement[square] != chess::Piece::none);
      placement[square] = chess::make_piece(color, type);
    }
  }

  std::vector<PieceType> men;
  int value = 0;  ///< In pawns.
};

}  // namespace

chess::Position random_ending(chess::Rng& rng) {
  constexpr int widest_lead = 2;
  while (true) {
    const Army white(rng);
    const Army black(rng);
    if (std::abs(white.value - black.value) > widest_lead) continue;
    chess::Setup setup;
    white.place(chess::Color::white, setup.placement, rng);
    black.place(chess::Color::black, setup.placement, rng);
    try {
      const chess::Position position(setup);
      if (!position.in_check() && !chess::Game(position).ending()) return position;
    } catch (const InputError&) {
      continue;  // Black is in check.
    }
  }
}

}  // namespace ajeeb::train
