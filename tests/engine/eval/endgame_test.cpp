#include "engine/eval/endgame.hpp"

#include "engine/eval/kpk.hpp"
#include "engine/eval/wdl.hpp"
#include "engine/search/syzygy/tablebases.hpp"
#include "engine/text/errors.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::eval {
namespace {

TEST_CASE("A lead that cannot mate is doubted and one that can is sure") {
  const auto mended = [](const char* fen) {
    return with_endgame_rules(chess::parse_fen(fen), 320);
  };
  CHECK(mended("4k3/8/8/8/8/8/8/1N2K1N1 w") == 20);
  CHECK(mended("r3k3/8/8/8/8/8/8/1RB1K3 w") == 80);
  CHECK(mended("4k3/p7/8/8/8/8/P7/4K3 w") == 320);
  CHECK(mended("4k3/8/8/8/8/8/8/R3K3 w") > 4000);
  CHECK(mended("7k/5Q2/6K1/8/8/8/8/8 b") == 0);
}

Score adjusted(const char* fen, Score score = 320) {
  return with_endgame_rules(chess::parse_fen(fen), score);
}

TEST_CASE("Rook's pawns with the wrong bishop draw against a king in the corner") {
  CHECK(adjusted("7k/8/8/7P/8/3B4/8/4K3 w") == 0);
  CHECK(adjusted("8/6k1/7P/7P/7P/3B4/8/4K3 b", -320) == 0);
  CHECK(adjusted("4k3/8/8/3b4/p7/p7/8/K7 b") == 0);
  CHECK(adjusted("7k/8/8/7P/7P/8/8/4K3 w") == 0);
  CHECK(adjusted("7k/8/8/7P/8/4B3/8/4K3 w") == 320);
  CHECK(adjusted("7k/8/8/6PP/8/3B4/8/4K3 w") == 320);
  CHECK(adjusted("k7/8/8/7P/8/3B4/8/4K3 w") == 320);
}

TEST_CASE("Opposite bishops shrink a lead of a pawn and leave a large one") {
  CHECK(adjusted("4k3/3b1p2/8/8/8/4B3/4PP2/4K3 w") <= 320 / 4);
  CHECK(adjusted("4k3/4bp2/8/8/8/4B3/4PP2/4K3 w") == 320);
  CHECK(adjusted("r3k3/3b1p2/8/8/8/4B3/4PP2/R3K3 w") == 320);
  CHECK(adjusted("4k3/3b1p2/8/8/8/4B3/PP2PPP1/4K3 w") == 320);
}

/// Calls `visit` for every legal position in which `strong` has a king and a pawn against a king.
template <class Visit>
void for_each_kpk(chess::Color strong, chess::Color to_move, chess::Bitboard pawns, Visit visit) {
  using chess::PieceType;
  for (const chess::Square pawn : pawns) {
    for (const chess::Square king : ~chess::Bitboard(pawn)) {
      chess::Bitboard taken =
          chess::Bitboard(pawn) | chess::Bitboard(king) | chess::king_attacks[king];
      if (to_move == strong) taken |= chess::pawn_attacks[strong][pawn];
      for (const chess::Square bare : ~taken) {
        chess::Setup setup{.side_to_move = to_move};
        setup.placement[pawn] = make_piece(strong, PieceType::pawn);
        setup.placement[king] = make_piece(strong, PieceType::king);
        setup.placement[bare] = make_piece(~strong, PieceType::king);
        visit(chess::Position(setup));
      }
    }
  }
}

// These counts are those of the published endgame tables.
TEST_CASE("King and pawn against king has the known number of wins") {
  const auto wins = [](chess::Color strong, chess::Color to_move) {
    int count = 0;
    for_each_kpk(strong, to_move, ~(chess::Bitboard::rank(0) | chess::Bitboard::rank(7)),
                 [&](const chess::Position& position) { count += pawn_wins(position) ? 1 : 0; });
    return count;
  };
  CHECK(wins(chess::Color::white, chess::Color::white) == 124'960);
  CHECK(wins(chess::Color::black, chess::Color::white) == 97'604);
  // Whoever has the opposition gets their way.
  CHECK(adjusted("8/4k3/8/4K3/4P3/8/8/8 w") == 0);
  CHECK(adjusted("8/4k3/8/4K3/4P3/8/8/8 b", 50) < -200);
}

#ifdef AJEEB_HAS_FATHOM

TEST_CASE("King and pawn against king agrees with the Syzygy table") {
  const std::string tables = test::outside_data("syzygy");
  if (tables.empty()) return;
  search::tablebases::open(tables);
  int disagreements = 0;
  for (const chess::Color to_move : chess::colors) {
    for_each_kpk(chess::Color::white, to_move,
                 ~(chess::Bitboard::rank(0) | chess::Bitboard::rank(7)),
                 [&](const chess::Position& position) {
                   const bool won = search::tablebases::probe(position).value() != 0;
                   disagreements += won == pawn_wins(position) ? 0 : 1;
                 });
  }
  search::tablebases::open("");
  CHECK(disagreements == 0);
}

#endif

TEST_CASE("The chances of a win and a draw and a loss add up and follow the score") {
  for (int men = 2; men <= 32; ++men) {
    int last_win = 0;
    for (Score score = -2000; score <= 2000; score += 7) {
      const auto [win, draw, loss] = fitted_wdl.per_mille(score, men);
      REQUIRE((win >= last_win && draw >= 0 && win + draw + loss == 1000));
      REQUIRE(loss == fitted_wdl.per_mille(-score, men)[0]);
      last_win = win;
    }
    CHECK(fitted_wdl.per_mille(31'990, men) == std::array{1000, 0, 0});
  }
}

}  // namespace
}  // namespace ajeeb::eval
