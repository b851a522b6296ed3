#include "engine/train/generation.hpp"

#include <mutex>
#include <numeric>
#include <sstream>

#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"
#include "engine/train/match.hpp"
#include "engine/train/nnue_trainer.hpp"
#include "engine/train/parallel.hpp"

namespace ajeeb::train {
namespace {

namespace fs = std::filesystem;

/// Each generation has its own range of seeds.
constexpr std::uint64_t seeds_in_a_generation = 1'000'000;

/// How many pairs of games gave the candidate each score, from 0 to 4 half points.
struct PairCounts {
  static constexpr std::string_view header = "ajeeb match 1";

  std::array<int, 5> counts{};

  static PairCounts read(const fs::path& file) {
    PairCounts result;
    if (!fs::exists(file)) return result;
    std::istringstream text(text::read_file(file, 1));
    std::string first_line;
    std::getline(text, first_line);
    for (int& count : result.counts) text >> count;
    if (!text || text::trim(first_line) != header || std::ranges::min(result.counts) < 0)
      throw InputError(file.string() + " is not a match of version 1. Remove it to play afresh");
    return result;
  }

  [[nodiscard]] std::string to_text() const {
    std::string text(header);
    for (const int count : counts) text += '\n' + std::to_string(count);
    return text + '\n';
  }

  [[nodiscard]] int pairs() const { return std::accumulate(counts.begin(), counts.end(), 0); }
  [[nodiscard]] int wins_less_losses() const {
    return 2 * (counts[4] - counts[0]) + counts[3] - counts[1];
  }
};

void train_candidate(const Generation& plan, const eval::Network& parent, const fs::path& folder,
                     const fs::path& file, std::ostream& log) {
  const Dataset data(folder, plan.threads);
  if (data.is_of_checkers()) throw InputError(folder.string() + " holds samples of checkers");
  log << data.samples() << " samples" << std::endl;
  const eval::NetworkShape shape = plan.shape.value_or(parent.shape());
  NnueTrainer trainer(shape, plan.schedule.seed, plan.threads);
  if (trainer.can_start_from(parent)) trainer.start_from(parent);
  fit(trainer, data, plan.schedule, file.string() + ".checkpoint", [&](const EpochReport& report) {
    log << report << std::endl;
    if (report.epoch == plan.schedule.epochs) write_atomically(file, trainer.to_file());
  });
}

PairCounts play_match(const Generation& plan, const search::SearchOptions& candidate,
                      const search::SearchOptions& parent, const fs::path& file) {
  PairCounts result = PairCounts::read(file);
  const auto first = static_cast<std::size_t>(std::min(result.pairs(), plan.match_pairs));
  std::mutex mutex;
  parallel_for(
      static_cast<std::size_t>(plan.match_pairs) - first, plan.threads, [&](std::size_t index) {
        const int half_points = play_pair(candidate, parent, plan.match_clock, first + index);
        const std::lock_guard lock(mutex);
        ++result.counts[static_cast<std::size_t>(half_points)];
        write_atomically(file, result.to_text());
      });
  return result;
}

}  // namespace

void Generation::run(const fs::path& folder, std::ostream& log) const {
  std::uint64_t number = 1;
  while (fs::exists(folder / std::to_string(number) / "result.txt")) ++number;
  const fs::path own = folder / std::to_string(number);
  fs::create_directories(own);
  log << "generation " << number << std::endl;

  const fs::path best = folder / "best.net";
  const fs::path parent = own / "parent.net";
  if (!fs::exists(parent)) {
    const auto& first =
        self_play.options.network ? self_play.options.network : eval::Network::built_in();
    write_atomically(parent,
                     (fs::exists(best) ? eval::Network::load(best.string()) : first)->to_bytes());
  }
  SelfPlay by_parent = self_play;
  by_parent.options.network = eval::Network::load(parent.string());

  const fs::path candidate = own / "candidate.net";
  if (!fs::exists(candidate)) {
    by_parent.write_shards(own, number * seeds_in_a_generation, shards, threads, log);
    train_candidate(*this, *by_parent.options.network, folder, candidate, log);
  }
  const search::SearchOptions challenger{.network = eval::Network::load(candidate.string())};
  const PairCounts match = play_match(*this, challenger, by_parent.options, own / "match.txt");

  const bool won = match.wins_less_losses() > 0;
  write_atomically(best, (won ? challenger : by_parent.options).network->to_bytes());
  std::ostringstream result;
  result << "The candidate scored " << match.pairs() + match.wins_less_losses() / 2.0 << " of "
         << 2 * match.pairs() << " against its parent, so best.net is the "
         << (won ? "candidate" : "parent") << ".\n";
  write_atomically(own / "result.txt", result.str());
  log << result.str();
}

}  // namespace ajeeb::train
