#include "engine/players/checkers_players.hpp"
#include "engine/train/data/labels.hpp"
#include "engine/train/play/self_play.hpp"

namespace ajeeb::train {
namespace {

/// A level game is adjudicated a draw after this many plies of king moves.
constexpr int idle_plies_to_give_up = 16;
constexpr search::Score nearly_level = 60;

/// Returns White's half points, and adds each searched ply to `plies`. The first plies are random,
/// and teach nothing.
int play_checkers(const search::SearchContext& context, chess::Rng& rng,
                  std::vector<CheckersPly>& plies) {
  checkers::Game game;
  for (std::size_t left = 3 + rng.below(8); left > 0 && !game.ending(); --left) {
    const chess::MoveList moves = game.position().legal_moves();
    game.play(moves[rng.below(moves.size())]);
  }
  while (!game.ending()) {
    const checkers::Position& position = game.position();
    const search::Line best = search::checkers_standard.search(game, context).front();
    const search::Score for_white = eval::for_side(position.side_to_move, best.score);
    if (search::is_decisive(for_white)) return for_white > 0 ? 2 : 0;
    if (position.idle_plies >= idle_plies_to_give_up && std::abs(for_white) < nearly_level)
      return 1;
    plies.push_back({position, for_white});
    game.play(best.moves.front());
  }
  if (is_draw(*game.ending())) return 1;
  return game.position().side_to_move == chess::Color::white ? 0 : 2;
}

}  // namespace

std::vector<Sample> SelfPlay::play_checkers_shard(std::uint64_t seed) const {
  chess::Rng rng(seed);
  search::TranspositionTable table(1);
  const search::Limits limits{.nodes = 20 * nodes, .soft_nodes = nodes};
  const search::Control control;
  std::vector<Sample> samples;
  for (int played = 0; played < games; ++played) {
    std::vector<CheckersPly> plies;
    const int half_points = play_checkers({limits, control, {}, table, options}, rng, plies);
    add_samples(plies, half_points, samples);
  }
  return samples;
}

}  // namespace ajeeb::train
