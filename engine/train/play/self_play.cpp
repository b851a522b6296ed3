#include "engine/train/play/self_play.hpp"

#include <mutex>

#include "engine/chess/chess960.hpp"
#include "engine/chess/fen.hpp"
#include "engine/players/opponents.hpp"
#include "engine/players/random_opening.hpp"
#include "engine/system/parallel_for.hpp"
#include "engine/system/stopwatch.hpp"
#include "engine/train/data/labels.hpp"
#include "engine/train/play/adjudicator.hpp"
#include "engine/train/play/random_ending.hpp"

namespace ajeeb::train {
namespace {

namespace fs = std::filesystem;
using search::Score;

constexpr std::size_t opening_plies = 8;
/// Uneven openings are wanted too: they teach what an advantage is worth.
constexpr Score widest_opening_lead = 400;

/// A decided game teaches little, so most end early. The others show which leads are not wins.
Score winning_lead(chess::Rng& rng) { return rng.below(4) == 0 ? 1200 : 600; }

/// One game in eight is an ending, and one is Chess960.
chess::Game begin_game(search::Searcher& judge, const search::SearchOptions& options,
                       chess::Rng& rng) {
  const std::size_t kind = rng.below(8);
  if (kind == 0) {
    chess::Game ending(random_ending(rng));
    return ending;
  }
  const chess::Position start = kind == 1 ? chess::chess960_start(rng.below(chess::chess960_starts))
                                          : chess::Position::initial();
  return random_opening(start, opening_plies + rng.below(4), widest_opening_lead, judge, options,
                        rng);
}

ScoredGame play_on(chess::Game game, Adjudicator adjudicator, const SelfPlay& settings,
                   search::Searcher& player, search::TranspositionTable& table) {
  const search::Limits limits{.nodes = 20 * settings.nodes, .soft_nodes = settings.nodes};
  const search::Control control;
  const search::Listener listener;
  std::vector<Score> scores;
  std::string start = to_fen(game.start());
  if (start == chess::initial_fen) start.clear();

  while (!game.ending()) {
    const search::Line best =
        player.search({game, limits, control, listener, table, settings.options}).front();
    const Score for_white = eval::for_mover(game.position(), best.score);
    if (const auto result = adjudicator.judge(game.moves().size(), for_white))
      return {game.moves(), scores, *result, start};
    scores.push_back(for_white);
    game.play(best.moves.front());
  }
  return {game.moves(), scores, Adjudicator::result_of(game), start};
}

/// Returns how many samples it holds.
std::size_t write_shard(const SelfPlay& play, const fs::path& file, std::uint64_t seed) {
  std::vector<Sample> samples;
  if (play.checkers) {
    samples = play.play_checkers_shard(seed);
    write_atomically(file, encode_samples(samples));
  } else {
    const std::vector<ScoredGame> games = play.play_shard(seed);
    for (const ScoredGame& game : games) add_samples(game, samples);
    write_atomically(file, encode_games(games));
  }
  return samples.size();
}

}  // namespace

std::vector<ScoredGame> SelfPlay::play_shard(std::uint64_t seed) const {
  chess::Rng rng(seed);
  const auto player = search::opponent_named(evaluator).make();
  search::TranspositionTable table(1);  // Small enough to stay in the processor's cache.
  std::vector<ScoredGame> played;
  while (std::ssize(played) < games) {
    const Adjudicator adjudicator(winning_lead(rng));
    played.push_back(
        play_on(begin_game(*player, options, rng), adjudicator, *this, *player, table));
  }
  return played;
}

void SelfPlay::write_shards(const fs::path& folder, std::uint64_t first, std::size_t count,
                            int threads, std::ostream& log) const {
  fs::create_directories(folder);
  std::mutex log_mutex;
  std::atomic<std::size_t> left = count;
  system::parallel_for(count, threads, [&](std::size_t index) {
    const fs::path file = folder / (std::to_string(first + index) + ".samples");
    if (fs::exists(file)) {
      --left;
      return;
    }
    const system::Stopwatch stopwatch;
    const std::size_t samples = write_shard(*this, file, first + index);
    const std::lock_guard lock(log_mutex);
    log << "shard " << first + index << ": " << samples << " samples, "
        << stopwatch.per_second(samples) << " a second; " << --left << " shards left" << std::endl;
  });
}

}  // namespace ajeeb::train
