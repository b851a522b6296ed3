#pragma once

#include <random>

#include "engine/chess/fen.hpp"
#include "engine/chess/game.hpp"
#include "engine/chess/notation.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::test {

inline constexpr const char* start_placement = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
inline constexpr const char* kiwipete =
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// Gives the same numbers with every standard library.
class Rng {
 public:
  explicit Rng(unsigned seed) : generator_(seed) {}
  std::size_t below(std::size_t limit) { return generator_() % limit; }
  bool one_in(std::size_t times) { return below(times) == 0; }

 private:
  std::mt19937 generator_;
};

/// `moves` are in any notation, with spaces between.
inline chess::Game game_of(std::string_view moves, std::string_view fen = chess::initial_fen) {
  chess::Game game(chess::parse_fen(fen));
  for (text::Words words(moves); !words.done();)
    game.play(chess::parse_move(game.position(), words.next()));
  return game;
}

/// Castles, takes en passant and promotes far more often than chance would.
inline chess::Move random_move(Rng& rng, const chess::Position& position) {
  const chess::MoveList moves = position.legal_moves();
  for (const chess::Move move : moves) {
    if (move.kind() != chess::Move::Kind::normal && rng.one_in(3)) return move;
  }
  return moves[rng.below(moves.size())];
}

inline chess::Game random_game(Rng& rng, std::size_t plies,
                               const chess::Position& start = chess::Position::initial()) {
  chess::Game game(start);
  while (game.moves().size() < plies && !game.position().legal_moves().empty())
    game.play(random_move(rng, game.position()));
  return game;
}

/// A shuffled back rank with the king between the rooks.
inline chess::Position random_chess960_start(Rng& rng) {
  std::string rank = "rrrnnbbq";
  for (std::size_t i = rank.size(); i > 1; --i) std::swap(rank[i - 1], rank[rng.below(i)]);
  rank[rank.find('r', rank.find('r') + 1)] = 'k';
  std::string white = rank;
  for (char& letter : white) letter = text::upper(letter);
  return chess::parse_fen(rank + "/pppppppp/8/8/8/8/PPPPPPPP/" + white + " w KQkq - 0 1",
                          chess::Castling::chess960);
}

}  // namespace ajeeb::test
