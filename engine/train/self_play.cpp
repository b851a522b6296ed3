#include "engine/train/self_play.hpp"

#include "engine/players/opponents.hpp"
#include "engine/players/random_opening.hpp"
#include "engine/search/history.hpp"

namespace ajeeb::train {
namespace {

using search::Score;

constexpr std::size_t opening_plies = 8;
/// Uneven openings are wanted too: they teach what an advantage is worth.
constexpr Score widest_opening_lead = 400;

/// Ends a game whose result is clear, since the rest would teach little.
class Adjudicator {
 public:
  /// White's half points, if the game is over.
  std::optional<int> judge(std::size_t ply, Score for_white) {
    constexpr Score winning = 1200;
    constexpr Score level = 12;
    winning_plies_ = std::abs(for_white) >= winning ? winning_plies_ + 1 : 0;
    level_plies_ = std::abs(for_white) <= level ? level_plies_ + 1 : 0;
    if (winning_plies_ >= 6 || search::is_decisive(for_white)) return for_white > 0 ? 2 : 0;
    if (level_plies_ >= 12 && ply >= 70) return 1;
    return std::nullopt;
  }

 private:
  int winning_plies_ = 0;
  int level_plies_ = 0;
};

/// Returns White's half points.
int play_on(chess::Game& game, const SelfPlay& settings, search::Searcher& player,
            search::TranspositionTable& table, std::vector<Sample>& samples) {
  const search::Limits limits{.nodes = 20 * settings.nodes, .soft_nodes = settings.nodes};
  const search::Control control;
  const search::Listener listener;
  Adjudicator adjudicator;
  while (!game.ending()) {
    const chess::Position& position = game.position();
    const search::Line best =
        player.search({game, limits, control, listener, table, settings.options}).front();
    const Score for_white = eval::for_mover(position, best.score);
    if (const auto result = adjudicator.judge(game.moves().size(), for_white)) return *result;
    // The search evaluates only quiet positions, so only those are kept.
    if (!position.in_check() && search::is_quiet(position, best.moves.front()))
      samples.emplace_back(position, for_white);
    game.play(best.moves.front());
  }
  if (game.ending() != chess::Ending::checkmate) return 1;
  return game.position().side_to_move() == chess::Color::white ? 0 : 2;
}

}  // namespace

std::vector<Sample> SelfPlay::play_shard(std::uint64_t seed) const {
  chess::Rng rng(seed);
  const auto player = search::opponent_named(evaluator).make();
  search::TranspositionTable table(1);  // Small enough to stay in the processor's cache.
  std::vector<Sample> samples;
  for (int played = 0; played < games; ++played) {
    chess::Game game = random_opening(chess::Position::initial(), opening_plies + rng.below(4),
                                      widest_opening_lead, *player, options, rng);
    const std::size_t first = samples.size();
    const int half_points = play_on(game, *this, *player, table, samples);
    for (Sample& sample : std::span(samples).subspan(first))
      sample.half_points = static_cast<std::uint8_t>(half_points);
  }
  return samples;
}

}  // namespace ajeeb::train
