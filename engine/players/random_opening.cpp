#include "engine/players/random_opening.hpp"

#include "engine/chess/fen.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::search {

chess::Game random_opening(const chess::Position& start, std::size_t plies, Score widest_lead,
                           Searcher& judge, const SearchOptions& options, chess::Rng& rng) {
  constexpr int patience = 50;
  TranspositionTable table(1);
  for (int tries = 0; tries < 10 * patience; ++tries) {
    chess::Game game(start);
    while (game.moves().size() < plies && !game.ending()) {
      const chess::MoveList moves = game.position().legal_moves();
      game.play(moves[rng.below(moves.size())]);
    }
    if (game.ending()) continue;
    const Control control;
    const Score lead =
        judge.search({game, {.depth = 5}, control, {}, table, options}).front().score;
    if (std::abs(lead) <= widest_lead << tries / patience) return game;
  }
  throw InputError("no playable opening follows from " + chess::to_fen(start));
}

}  // namespace ajeeb::search
