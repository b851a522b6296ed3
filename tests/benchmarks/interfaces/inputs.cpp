#include "tests/benchmarks/interfaces/inputs.hpp"

#include <fmt/core.h>

#include "tests/support/games.hpp"

namespace ajeeb::benchmark::interfaces {
namespace {

/// Captures and pawn moves are saved for when the fifty-move rule comes near.
chess::Game unfinished_game(std::size_t plies) {
  constexpr int longest_shuffle = 40;
  constexpr int most_tries = 30;
  test::Rng rng(1);
  chess::Game game(chess::Position::initial());
  for (int tries = 0; game.moves().size() < plies; ++tries) {
    const bool needs_progress = game.position().halfmove_clock() >= longest_shuffle;
    game.play(test::random_move(rng, game.position()));
    const bool progresses = game.position().halfmove_clock() == 0;
    if (game.ending() || (progresses != needs_progress && tries < most_tries)) {
      game.undo();
    } else {
      tries = 0;
    }
  }
  return game;
}

}  // namespace

std::string repeated(const std::string& text, std::size_t times) {
  return text::join(test::Words(times, text), "");
}

test::Words moves_of_a_game(std::size_t plies) {
  const chess::Game game = unfinished_game(plies);
  test::Words moves;
  for (const chess::Move move : game.moves())
    moves.push_back(to_uci(move, chess::Castling::orthodox));
  return moves;
}

std::string pgn_of_a_game(std::size_t plies) {
  const chess::Game game = unfinished_game(plies);
  std::string pgn = "[White \"R\xE9ti\"]\r\n\r\n";
  for (std::size_t ply = 0; ply < plies; ++ply)
    pgn += to_san(game.positions()[ply], game.moves()[ply]) + " {[%clk 0:03:00]} ";
  return pgn + "*\r\n\r\n";
}

std::string pgn_of_games(std::size_t count) { return repeated(pgn_of_a_game(80), count); }

test::Words middlegames(std::size_t count) {
  test::Rng rng(2);
  test::Words fens;
  while (fens.size() < count) {
    if (const chess::Game game = test::random_game(rng, 30); !game.ending())
      fens.push_back(to_fen(game.position()));
  }
  return fens;
}

void keep_games(const test::BridgeFixture& fixture, std::size_t count) {
  std::filesystem::create_directories(fixture.files / "state/games");
  const std::string pgn = pgn_of_a_game(80);
  for (std::size_t number = 0; number < count; ++number)
    fixture.files.write(fmt::format("state/games/2026-01-01-{:06}.pgn", number), pgn);
}

}  // namespace ajeeb::benchmark::interfaces
