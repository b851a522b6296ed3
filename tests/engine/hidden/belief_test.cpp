#include "engine/hidden/odds.hpp"
#include "engine/hidden/view.hpp"
#include "engine/uci/hidden_position.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/deals.hpp"
#include "tests/support/games.hpp"
#include "tests/support/searching.hpp"

namespace ajeeb::hidden {
namespace {

/// All 1344 deals of `side`, each with the other side's values from `actual`.
std::vector<Values> every_deal(Color side, const Values& actual) {
  const auto on = [&](int file, int rank) {
    return chess::make_square(file, chess::relative_rank(side, rank));
  };
  std::vector<Values> deals;
  std::array<Value, 8> pawns = {3, 3, 3, 3, 3, 4, 6, 8};
  do {
    for (int order = 0; order < 4; ++order) {
      Values& values = deals.emplace_back(actual);
      for (int file = 0; file < 8; ++file)
        values[on(file, 1)] = pawns.at(static_cast<std::size_t>(file));
      if (order % 2 == 1) std::swap(values[on(1, 0)], values[on(6, 0)]);
      if (order / 2 == 1) std::swap(values[on(0, 0)], values[on(7, 0)]);
    }
  } while (std::next_permutation(pawns.begin(), pawns.end()));
  return deals;
}

/// Keeps values by square and moves them with the men, which is not how the engine does it. Returns
/// whether the capture fails.
bool referee(const chess::Position& position, Move move, FailedCapture rule, Values& board) {
  const chess::Piece target = position.piece_on(move.to());
  if (move.kind() == Move::Kind::castling) {
    const chess::CastlingSquares to = chess::castling_squares(move.from(), move.to());
    const Value rook = board[move.to()];
    board[to.king] = 10;
    board[to.rook] = rook;
    return false;
  }
  const bool promotes = move.kind() == Move::Kind::promotion;
  if (target != chess::Piece::none && type_of(target) != chess::PieceType::queen && !promotes &&
      board[move.from()] < board[move.to()]) {
    if (rule == FailedCapture::attacker_falls) board[move.from()] = 0;
    return true;
  }
  board[move.to()] = promotes ? 8 : board[move.from()];
  return false;
}

/// A random game, and the deals that would have made it go the same way.
struct GameWithDeals {
  GameWithDeals(unsigned seed, std::size_t length)
      : rng(seed),
        rule(seed % 2 == 0 ? FailedCapture::attacker_falls : FailedCapture::refused),
        side(seed / 2 % 2 == 0 ? Color::white : Color::black) {
    for (const Values& values : every_deal(side, actual)) candidates.emplace_back(values, values);
    Values board = actual;
    while (view.game().attempts().size() < length && !view.game().legal_moves().empty()) {
      const Move move = eager_move();
      const bool failed = referee(view.game().position(), move, rule, board);
      std::erase_if(candidates, [&](auto& candidate) {
        return referee(view.game().position(), move, rule, candidate.second) != failed;
      });
      view.observe(move, failed);
    }
  }

  /// Captures far more often than chance would.
  Move eager_move() {
    const std::vector<Move> moves = view.game().legal_moves();
    const Move move = moves[rng.below(moves.size())];
    return view.game().position().is_capture(move) || rng.below(3) == 0 ? move : eager_move();
  }

  chess::Rng rng;
  FailedCapture rule;
  Color side;
  Values actual = deal(chess::Position::initial(), rng);
  View view{chess::Position::initial(), rule, side, actual};
  std::vector<std::pair<Values, Values>> candidates;  ///< As dealt, and as they stand.
};

TEST_CASE("The belief over deals equals brute-force filtering") {
  std::size_t fewest = 1344;
  for (unsigned seed = 0; seed < 40; ++seed) {
    const GameWithDeals game(seed, std::size_t{seed} * 3);
    INFO("seed " << seed);
    REQUIRE(game.view.belief().deals() == game.candidates.size());
    fewest = std::min(fewest, game.candidates.size());
    for (const Man man : game.view.game().start().board().men[game.side]) {
      Chances counted{};
      for (const auto& [dealt, standing] : game.candidates) ++counted.at(dealt[man]);
      for (double& count : counted) count /= static_cast<double>(game.candidates.size());
      REQUIRE(game.view.belief().chances(man) == counted);
    }
  }
  CHECK(fewest < 30);
}

TEST_CASE("Two deals that look alike give the engine the same input and the same move") {
  int compared = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const GameWithDeals game(seed, 10 + seed);
    if (game.view.game().result() || game.view.game().position().side_to_move() != game.side ||
        game.candidates.size() < 2)
      continue;
    const auto told_and_played = [&](const Values& values) {
      Game refereed(chess::Position::initial(), game.rule);
      for (const Attempt& attempt : game.view.game().attempts())
        refereed.play(attempt.move, values);
      const std::string input = uci::hidden_position_command(refereed, values, game.side);
      text::Words words(input);
      words.next();
      const View view = uci::parse_hidden_position(words, chess::Castling::orthodox, game.rule);
      const test::Query query{.evaluator = "hidden-value",
                              .limits = {.depth = 3, .root_moves = view.game().legal_moves()},
                              .view = &view};
      return input + " -> " + test::first_move(query.on(view.game().orthodox()).front());
    };
    REQUIRE(game.candidates.front().first != game.candidates.back().first);
    REQUIRE(told_and_played(game.candidates.front().first) ==
            told_and_played(game.candidates.back().first));
    ++compared;
  }
  CHECK(compared >= 15);
}

TEST_CASE("The odds of a capture follow from what is left of the deal") {
  const auto chance = [](const std::string& moves, const char* capture) {
    const std::string words = "startpos values " + test::black_values + " moves " + moves;
    const View view = uci::parse_hidden_position(text::Words(words), chess::Castling::orthodox,
                                                 FailedCapture::refused);
    return Odds(view).of_success(view.game().field(), parse_move(view.game().position(), capture));
  };
  // Two of eight pawns beat the 6 on d5; once one is known not to, two of seven.
  CHECK(chance("e2e4 d7d5", "exd5") == 1024 * 2 / 8);
  CHECK(chance("e2e4 d7d5 e4d5? c2c4 a7a6", "cxd5") == 293);
  CHECK(chance("e2e4 d7d5 e4d5? c2c4 a7a6", "exd5") == 0);
  CHECK(chance("e2e4 d7d5 e4d5? c2c4", "dxe4") == Odds::certain);
  CHECK(chance("b1c3 d7d5", "Nxd5") == 1024 / 2);
}

}  // namespace
}  // namespace ajeeb::hidden
