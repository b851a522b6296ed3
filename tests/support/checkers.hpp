#pragma once

#include "engine/checkers/notation.hpp"
#include "engine/players/checkers_players.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::test {

inline constexpr const char* checkers_start = "B:W21-32:B1-12";

inline checkers::Game checkers_game(std::string_view moves, std::string_view fen = checkers_start) {
  checkers::Game game(checkers::parse_fen(fen));
  for (text::Words words(moves); !words.done();)
    game.play(checkers::parse_move(game.position(), words.next()));
  return game;
}

/// One of the engine's opponents, for one game.
struct CheckersTestPlayer {
  chess::Move operator()(const checkers::Game& game) {
    const search::Control control;
    return player.search(game, {limits, control, {}, table, options}).front().moves.front();
  }

  const search::CheckersPlayer& player;
  search::Limits limits;
  search::SearchOptions options;
  search::TranspositionTable table{16};
};

/// Plays to the end, and returns what the first of them scores, as `side`.
template <class First, class Second>
double checkers_score(checkers::Game game, chess::Color side, First&& first, Second&& second) {
  while (!game.ending()) {
    const chess::MoveList moves = game.position().legal_moves();
    if (moves.size() == 1) {
      game.play(moves[0]);
    } else {
      game.play(game.position().side_to_move == side ? first(game) : second(game));
    }
  }
  if (is_draw(*game.ending())) return 0.5;
  return game.position().side_to_move == side ? 0 : 1;
}

}  // namespace ajeeb::test
