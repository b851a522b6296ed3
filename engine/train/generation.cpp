#include "engine/train/generation.hpp"

#include <mutex>

#include "engine/system/parallel_for.hpp"
#include "engine/text/errors.hpp"
#include "engine/train/learn/nnue_trainer.hpp"
#include "engine/train/play/match.hpp"
#include "engine/train/play/sprt.hpp"

namespace ajeeb::train {
namespace {

namespace fs = std::filesystem;
using SharedNetwork = std::shared_ptr<const eval::Network>;

/// Each generation has its own range of seeds.
constexpr std::uint64_t seeds_in_a_generation = 1'000'000;
/// At the full rate, a network forgets more of its earlier games than it learns from the new ones.
constexpr int rate_percent_from_a_network = 25;

class GenerationRun {
 public:
  GenerationRun(const Generation& plan, fs::path folder, std::ostream& log)
      : plan_(plan), folder_(std::move(folder)), log_(log) {
    while (fs::exists(own_file("result.txt"))) ++number_;
  }

  void run() const {
    fs::create_directories(folder_of(number_));
    log_ << "generation " << number_ << std::endl;
    const SharedNetwork parent = settle_parent();
    if (!fs::exists(own_file("candidate.net"))) {
      SelfPlay play = plan_.self_play;
      play.options.network = parent;
      play.write_shards(folder_of(number_), first_seed(), plan_.shards, plan_.threads, log_);
      train_candidate(parent);
    }
    const SharedNetwork candidate = eval::Network::load(own_file("candidate.net").string());
    const Sprt test = play_match(candidate, parent);

    const bool is_better = test.verdict() == Sprt::Verdict::better;
    write_atomically(folder_ / "best.net", (is_better ? candidate : parent)->to_bytes());
    const std::string result =
        "The candidate scored " + test.summary() + " against its parent. " +
        (is_better ? "That shows it to be better, so best.net is the candidate.\n"
                   : "That does not show it to be better, so best.net is the parent.\n");
    write_atomically(own_file("result.txt"), result);
    log_ << result << std::flush;
  }

 private:
  [[nodiscard]] fs::path folder_of(int generation) const {
    return folder_ / std::to_string(generation);
  }
  [[nodiscard]] fs::path own_file(const char* name) const { return folder_of(number_) / name; }
  [[nodiscard]] std::uint64_t first_seed() const {
    return static_cast<std::uint64_t>(number_) * seeds_in_a_generation;
  }

  /// The parent is the best network when the generation begins.
  [[nodiscard]] SharedNetwork settle_parent() const {
    const fs::path file = own_file("parent.net");
    if (fs::exists(file)) return eval::Network::load(file.string());
    const fs::path best = folder_ / "best.net";
    SharedNetwork parent =
        fs::exists(best) ? eval::Network::load(best.string()) : plan_.self_play.options.network;
    if (!parent) parent = eval::Network::built_in();
    write_atomically(file, parent->to_bytes());
    return parent;
  }

  /// The previous candidate, even if it was not shown to be better, so that gains too small for
  /// one match to prove add up. Null if there is none of this shape.
  [[nodiscard]] SharedNetwork latest_candidate(const eval::NetworkShape& shape) const {
    const fs::path file = folder_of(number_ - 1) / "candidate.net";
    const SharedNetwork latest = fs::exists(file) ? eval::Network::load(file.string()) : nullptr;
    return latest && latest->shape() == shape ? latest : nullptr;
  }

  void train_candidate(const SharedNetwork& parent) const {
    std::set<fs::path> too_old;
    for (int old = 1; old <= number_ - plan_.window; ++old) too_old.insert(folder_of(old));
    const Dataset data(folder_, plan_.threads, too_old);
    if (data.is_of_checkers()) throw InputError(folder_.string() + " holds samples of checkers");
    log_ << data.samples() << " samples" << std::endl;

    eval::NetworkShape shape = plan_.shape.value_or(parent->shape());
    shape.has_threat_inputs = true;
    TrainingSchedule schedule = plan_.schedule;
    NnueTrainer trainer(shape, schedule.seed, plan_.threads);
    const SharedNetwork latest = latest_candidate(shape);
    if (const eval::Network& start = latest ? *latest : *parent; trainer.can_start_from(start)) {
      trainer.start_from(start);
      schedule.rate_percent = rate_percent_from_a_network;
    }
    schedule.rate_percent = plan_.rate_percent.value_or(schedule.rate_percent);
    fit(trainer, data, schedule, own_file("candidate.net.checkpoint"),
        [&](const EpochReport& report) {
          log_ << report << std::endl;
          if (report.epoch == schedule.epochs)
            write_atomically(own_file("candidate.net"), trainer.to_file());
        });
  }

  /// Networks of one shape are equally fast, so they can play by nodes, which other work on the
  /// machine does not disturb. Otherwise the clock makes the larger one pay for its speed.
  [[nodiscard]] search::Limits match_limits(bool same_shape) const {
    constexpr std::uint64_t nodes = 5000;
    constexpr search::Milliseconds usual_clock{1000};
    if (same_shape && !plan_.match_clock) return {.nodes = 20 * nodes, .soft_nodes = nodes};
    return on_the_clock(plan_.match_clock.value_or(usual_clock));
  }

  [[nodiscard]] Sprt play_match(const SharedNetwork& candidate, const SharedNetwork& parent) const {
    const search::Limits limits = match_limits(candidate->shape() == parent->shape());
    Sprt test = Sprt::read(own_file("match.txt"));
    const auto played = static_cast<std::size_t>(std::min(test.pairs(), plan_.most_pairs));
    std::atomic<bool> decided = test.verdict() != Sprt::Verdict::undecided;
    std::mutex mutex;
    const auto add_pair = [&](std::size_t index) {
      if (decided) return;
      const int half_points = play_pair({.network = candidate}, {.network = parent}, limits,
                                        first_seed() + played + index);
      const std::lock_guard lock(mutex);
      if (decided) return;
      ++test.counts[static_cast<std::size_t>(half_points)];
      decided = test.verdict() != Sprt::Verdict::undecided;
      write_atomically(own_file("match.txt"), test.to_file());
    };
    system::parallel_for(static_cast<std::size_t>(plan_.most_pairs) - played, plan_.threads,
                         add_pair);
    return test;
  }

  const Generation& plan_;
  fs::path folder_;
  std::ostream& log_;
  int number_ = 1;
};

}  // namespace

void Generation::run(const fs::path& folder, std::ostream& log) const {
  GenerationRun(*this, folder, log).run();
}

}  // namespace ajeeb::train
