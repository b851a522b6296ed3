#include "engine/eval/kbnk.hpp"
#include "engine/players/mate_search.hpp"
#include "engine/search/mate/forcing_moves.hpp"
#include "engine/search/mate/solver.hpp"
#include "engine/text/errors.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/searching.hpp"

namespace ajeeb::search::mate {
namespace {

using chess::Move;

/// The oracle, which plays every line out under the rules of `chess::Game`.
bool forces_mate(chess::Game& game, int moves, std::vector<Move> choices = {}) {
  const chess::MoveList legal = game.position().legal_moves();
  if (choices.empty()) choices.assign(legal.begin(), legal.end());
  return std::ranges::any_of(choices, [&](Move move) {
    game.play(move);
    bool mates = game.ending() == chess::Ending::checkmate;
    if (!game.ending() && moves > 1) {
      mates = std::ranges::all_of(game.position().legal_moves(), [&](Move reply) {
        game.play(reply);
        const bool lost = !game.ending() && forces_mate(game, moves - 1);
        game.undo();
        return lost;
      });
    }
    game.undo();
    return mates;
  });
}

void require_mating_line(chess::Game game, const std::vector<Move>& line) {
  for (const Move move : line) {
    REQUIRE(game.position().legal_moves().contains(move));
    game.play(move);
  }
  REQUIRE(game.ending() == chess::Ending::checkmate);
}

/// The searches of one position, with a table of 1 MB.
struct Problem {
  chess::Game game;
  Limits limits;
  Listener listener;
  Control control{};
  TranspositionTable table{1};
  SearchOptions options;

  ChessSearchContext context() { return {game, limits, control, listener, table, options}; }

  /// Interrupts the solver after every few nodes.
  Solver::Answer solve(int moves, std::uint64_t nodes_at_a_time = 1'000'000) {
    SearchLimiter limiter(context().common());
    Solver solver(context(), moves, limiter);
    for (;; nodes_at_a_time *= 2) {
      Solver::Answer answer = solver.search(moves, nodes_at_a_time);
      if (answer.is_disproof || !answer.line.empty()) return answer;
    }
  }
};

/// The side to move has `ours`, and the other king is on the edge.
chess::Position random_position(test::Rng& rng, std::string_view ours, std::string_view theirs) {
  while (true) {
    const chess::Color us = chess::colors.at(rng.below(2));
    chess::Setup setup{.side_to_move = us,
                       .halfmove_clock = rng.one_in(4) ? 94 + static_cast<int>(rng.below(5)) : 0};
    setup.placement.values.at(rng.below(8)) = make_piece(~us, chess::PieceType::king);
    for (const auto& [side, letters] : {std::pair(us, ours), std::pair(~us, theirs)}) {
      for (const char letter : letters) {
        setup.placement.values.at(8 + rng.below(32)) =
            make_piece(side, type_of(chess::parse_piece(letter).value()));
      }
    }
    try {
      const chess::Position position(setup);
      const auto men = static_cast<std::size_t>(position.board().occupied().count());
      if (men == 1 + ours.size() + theirs.size() && !position.legal_moves().empty())
        return position;
    } catch (const InputError&) {  // A king is missing, or can be taken.
    }
  }
}

TEST_CASE("Every mate in one is seen") {
  test::Rng rng(71);
  int mates = 0;
  for (int round = 0; round < 1500; ++round) {
    chess::Game game(random_position(rng, "KQRBNPP", "RPP"));
    INFO(to_fen(game.position()));
    const Move move = mate_in_one(game.position());
    REQUIRE((move != Move::none()) == forces_mate(game, 1));
    if (move != Move::none()) require_mating_line(game, {move});
    mates += move != Move::none() ? 1 : 0;
  }
  CHECK(mates > 100);

  for (const auto& [fen, move] : {std::pair("4rkr1/4p1p1/8/8/8/8/8/4K2R w K", "O-O"),
                                  std::pair("1RB5/8/8/k1pP3R/8/PP6/8/K7 w - c6", "dxc6"),
                                  std::pair("6nb/5Ppk/7p/7K/8/8/8/8 w", "f8=N")}) {
    const chess::Position position = chess::parse_fen(fen);
    require_mating_line(chess::Game(position), {parse_move(position, move)});
    require_mating_line(chess::Game(position), {mate_in_one(position)});
  }
}

TEST_CASE("The solver agrees with a full search about short mates, near the fifty-move rule too") {
  test::Rng rng(72);
  std::array<int, 2> verdicts{};
  for (int round = 0; round < 90; ++round) {
    const int moves = round % 6 == 0 ? 3 : 2;
    Problem problem{chess::Game(moves == 3 ? random_position(rng, "KRP", "")
                                           : random_position(rng, "KQRP", "NP"))};
    if (rng.one_in(4)) problem.limits.root_moves = {problem.game.position().legal_moves()[0]};
    INFO(to_fen(problem.game.position()) << " in " << moves);
    const Solver::Answer answer = problem.solve(moves, 1 + rng.below(50));
    REQUIRE(answer.is_disproof != forces_mate(problem.game, moves, problem.limits.root_moves));
    ++verdicts.at(answer.is_disproof ? 1 : 0);
    if (answer.is_disproof) continue;
    require_mating_line(problem.game, answer.line);
    const int claimed = static_cast<int>(answer.line.size() + 1) / 2;
    REQUIRE(claimed <= moves);
    REQUIRE(forces_mate(problem.game, claimed, {answer.line.front()}));
  }
  CHECK(std::min(verdicts[0], verdicts[1]) > 10);
}

TEST_CASE("The solver does not mate through a position that has occurred twice") {
  // Only Kb6 mates in two.
  const std::string fen = "k7/8/2K5/8/8/8/8/7R w";
  const auto mates_by_kb6 = [&](std::string_view moves) {
    Problem problem{test::game_of(moves, fen)};
    problem.limits.root_moves = {parse_move(problem.game.position(), "Kb6")};
    return !problem.solve(2).is_disproof;
  };
  CHECK(mates_by_kb6("Kb6 Kb8 Kc6 Ka8"));
  CHECK(!mates_by_kb6("Kb6 Kb8 Kc6 Ka8 Kb6 Kb8 Kc6 Ka8"));
}

TEST_CASE("The solver finds the key of Loyd's Excelsior, and shows that nothing is quicker") {
  Problem problem{test::game_of("", "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w")};
  const std::vector<Move> line = problem.solve(5).line;
  REQUIRE(line.size() == 9);
  CHECK(line.front() == parse_move(problem.game.position(), "b4"));
  require_mating_line(problem.game, line);
  CHECK(problem.solve(3).is_disproof);
}

TEST_CASE("go mate finds a long, quiet mate, and gives the shortest of an easy one") {
  Problem rook{test::game_of("", "8/8/8/8/8/3k4/8/R3K3 w"), {.mate = 11, .nodes = 3'000'000}};
  const Line line = search_for_mate(rook.context()).front();
  CHECK(moves_to_mate(line.score) == 11);
  require_mating_line(rook.game, line.moves);

  Problem morphy{test::game_of("", "kbK5/pp6/1P6/8/8/8/8/R7 w"), {.mate = 30}};
  CHECK(moves_to_mate(search_for_mate(morphy.context()).front().score) == 2);
}

TEST_CASE("Wherever go mate is cut off, it has a move, and any mate has its whole line") {
  test::Rng rng(73);
  for (int round = 0; round < 40; ++round) {
    Problem problem{chess::Game(random_position(rng, "KQNP", "BP")),
                    {.mate = 1 + static_cast<int>(rng.below(60)), .nodes = 1 + rng.below(9000)}};
    INFO(to_fen(problem.game.position()));
    Line last;
    problem.listener.on_lines = [&](const Progress&, const std::vector<Line>& lines) {
      last = lines.front();
      if (!is_win(last.score)) return;
      require_mating_line(problem.game, last.moves);
      REQUIRE(last.score == mate_at(static_cast<int>(last.moves.size())));
    };
    const Line best = search_for_mate(problem.context()).front();
    REQUIRE(best.moves == last.moves);
    REQUIRE(problem.game.position().legal_moves().contains(best.moves.front()));
  }
}

// Published tables give 33 moves as the longest win.
TEST_CASE("Bishop and knight mate within 33 moves, however little they search") {
  test::Rng rng(74);
  int longest = 0;
  for (int games = 0; games < 12;) {
    chess::Game game(random_position(rng, "KBN", ""));
    const chess::Board& board = game.position().board();
    const chess::Bitboard near_king =
        chess::king_attacks[board.king[~game.position().side_to_move()]];
    if (game.position().halfmove_clock() > 0 || (near_king & board.occupied()).any()) continue;
    ++games;
    INFO(to_fen(game.position()));
    while (!game.ending()) {
      const bool attacks = game.moves().size() % 2 == 0;
      game.play(test::Query{"standard", {.depth = attacks ? 1 : 4}}.on(game).front().moves.front());
    }
    REQUIRE(game.ending() == chess::Ending::checkmate);
    longest = std::max(longest, static_cast<int>(game.moves().size() + 1) / 2);
  }
  CHECK(longest <= 33);
  CHECK(longest > 15);
}

TEST_CASE("go mate knows bishop and knight, unless the fifty-move rule comes first") {
  Problem problem{test::game_of("", "8/8/8/4k3/8/8/8/KBN5 w"), {.mate = 33, .nodes = 20'000}};
  const Line line = search_for_mate(problem.context()).front();
  require_mating_line(problem.game, line.moves);
  CHECK(line.score == mate_at(static_cast<int>(line.moves.size())));
  problem.game = test::game_of("", "8/8/8/4k3/8/8/8/KBN5 w - - 70 90");
  CHECK_FALSE(is_win(search_for_mate(problem.context()).front().score));
}

TEST_CASE("The solver sees a quiet move after a sacrifice") {
  // Win at Chess, number 141: Qxf4 Bxf4 Rxh5 gxh5 Rxh5, and Rh8 mates.
  Problem problem{test::game_of("", "4r1k1/p1qr1p2/2pb1Bp1/1p5p/3P1n1R/1B3P2/PP3PK1/2Q4R w")};
  const std::vector<Move> line = problem.solve(6).line;
  require_mating_line(problem.game, line);
  CHECK(line.front() == parse_move(problem.game.position(), "Qxf4"));
}

TEST_CASE("Bishop and knight know of no mate where a piece must be lost") {
  // The knight's only squares are next to the king, and the dark bishop cannot defend h1.
  const chess::Position position = chess::parse_fen("K6B/8/8/8/8/8/6k1/7N w");
  const chess::MoveList moves = position.legal_moves();
  CHECK(eval::quickest_kbnk_mates(position, {moves.begin(), moves.end()}, [] {
          return true;
        }).empty());
}

}  // namespace
}  // namespace ajeeb::search::mate
