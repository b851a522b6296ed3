#include "engine/train/learn/policy_trainer.hpp"

#include "engine/system/parallel_for.hpp"
#include "engine/train/learn/checkpoint.hpp"
#include "engine/train/learn/policy_model.hpp"

namespace ajeeb::train {
namespace {

constexpr std::size_t games_in_buffer = 2000;
constexpr std::size_t choices_in_batch = 1024;
/// A GUI may give a position without the moves that led to it, so some are learnt that way.
constexpr std::size_t period_without_history = 16;

Choice choice_in(const chess::Game& game, chess::Move played, int rating) {
  const chess::MoveList legal = game.position().legal_moves();
  const std::span moves(legal.begin(), legal.end());
  return {{game, moves, policy::shallow_scores(game, moves)},
          static_cast<std::size_t>(std::ranges::find(moves, played) - moves.begin()),
          rating};
}

std::vector<Choice> choices_in(const RatedGame& rated, chess::Rng rng) {
  std::vector<Choice> choices;
  chess::Game game;
  for (const chess::Move move : rated.moves) {
    const int rating = rated.ratings[game.position().side_to_move()];
    choices.push_back(rng.below(period_without_history) == 0
                          ? choice_in(chess::Game(game.position()), move, rating)
                          : choice_in(game, move, rating));
    game.play(move);
  }
  return choices;
}

std::vector<Choice> shuffled_choices(std::span<const RatedGame> games, std::uint64_t seed,
                                     int threads) {
  std::vector<std::vector<Choice>> by_game(games.size());
  system::parallel_for(games.size(), threads, [&](std::size_t i) {
    by_game[i] = choices_in(games[i], chess::Rng(seed + i));
  });
  std::vector<Choice> all;
  for (std::vector<Choice>& choices : by_game) std::ranges::move(choices, std::back_inserter(all));
  chess::Rng(seed).shuffle(all);
  return all;
}

std::ostream& operator<<(std::ostream& stream, const PolicyLoss& loss) {
  const auto count = static_cast<double>(std::max<std::size_t>(loss.choices, 1));
  return stream << std::to_string(loss.cross_entropy / count) << " with "
                << std::to_string(100 * static_cast<double>(loss.named) / count) << "% named";
}

}  // namespace

void PolicyTraining::run(const RatedGames& games, const std::filesystem::path& out,
                         std::ostream& log) const {
  struct {
    std::uint64_t epoch = 0;
    std::uint64_t games_done = 0;
    PolicyLoss loss;
  } progress;
  PolicyModel model(seed);
  const auto last_epoch = static_cast<std::uint64_t>(epochs);
  const std::size_t count = games.training.size();
  const Checkpoint checkpoint(out.string() + ".checkpoint", {count, last_epoch, seed},
                              std::as_writable_bytes(std::span(&progress, 1)),
                              {&model.parameters()});
  checkpoint.restore();
  for (; progress.epoch < last_epoch; progress = {progress.epoch + 1}) {
    const std::uint64_t epoch_seed = chess::Rng(seed).bits() + (progress.epoch << 32);
    std::vector<RatedGame> order = games.training;
    chess::Rng(epoch_seed).shuffle(order);
    while (progress.games_done < count) {
      const auto buffer = std::span(order).subspan(
          progress.games_done, std::min(games_in_buffer, count - progress.games_done));
      const std::vector<Choice> choices =
          shuffled_choices(buffer, epoch_seed + progress.games_done, threads);
      const float rate =
          cosine_rate(static_cast<double>(progress.epoch * count + progress.games_done) /
                      static_cast<double>(last_epoch * count));
      for (std::size_t first = 0; first < choices.size(); first += choices_in_batch)
        model.learn(
            std::span(choices).subspan(first, std::min(choices_in_batch, choices.size() - first)),
            rate, progress.loss);
      progress.games_done += buffer.size();
      checkpoint.save();
    }
    write_atomically(out, model.to_file());
    log << "epoch " << progress.epoch + 1 << ": error " << progress.loss << ", held out "
        << model.loss(shuffled_choices(games.held_out, seed, threads)) << std::endl;
  }
  checkpoint.remove();
}

}  // namespace ajeeb::train
