#include "engine/search/rollout.hpp"

#include <cmath>
#include <thread>

#include "engine/chess/notation.hpp"
#include "engine/chess/playout.hpp"
#include "engine/search/meter.hpp"

namespace ajeeb::search {
namespace {

/// About a fifth of a millisecond, which makes the cost of seeding a batch small.
constexpr int plies_in_a_batch = 3000;

/// Sums over playouts. They are whole numbers, so the order in which threads add them does not
/// matter.
struct Losses {
  std::int64_t playouts = 0;
  std::int64_t enemy = 0;
  std::int64_t own = 0;
  std::uint64_t plies = 0;

  void add(const Losses& more) {
    playouts += more.playouts;
    enemy += more.enemy;
    own += more.own;
    plies += more.plies;
  }
  [[nodiscard]] double mean(std::int64_t sum) const {
    return static_cast<double>(sum) / static_cast<double>(playouts);
  }
};

struct Candidate {
  chess::Move move;
  bool mates;
  Losses losses;
};

Score to_centipawns(double men) {
  return static_cast<Score>(
      std::lround(std::clamp<double>(100 * men, -eval::max_evaluation, eval::max_evaluation)));
}

/// The playouts of one search, in batches that go round the moves. Each batch has a seed of its
/// own, so a full run is the same on any number of threads.
class Trials {
 public:
  explicit Trials(const Task& task)
      : task_(task),
        root_(task.game.position()),
        style_(task.character.rollout),
        seed_(task.seed()),
        meter_(task) {
    for (const chess::Move move : task.root_moves()) {
      const chess::Position next = root_.after(move);
      candidates_.push_back({move, next.in_check() && next.legal_moves().empty(), {}});
    }
    // Under a small limit of nodes, every move should still get its share.
    const std::uint64_t share =
        task.limits.nodes.value_or(std::numeric_limits<std::uint64_t>::max()) /
        (4 * candidates_.size());
    batch_size_ = std::max(1, static_cast<int>(std::min<std::uint64_t>(plies_in_a_batch, share)) /
                                  (1 + 2 * style_.moves_ahead));
    meter_.begin_iteration(1);
  }

  /// Best first.
  std::vector<Candidate> run() {
    {
      std::vector<std::jthread> helpers;
      for (int thread = 1; thread < task_.character.threads; ++thread)
        helpers.emplace_back([this] { work(); });
      work();
    }
    for (Candidate& candidate : candidates_) {
      // However short the time, no move is ranked without a playout.
      if (candidate.losses.playouts == 0)
        candidate.losses = play_batch(candidate.move, 1, seed_ + batches_begun_++);
    }
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [&](const Candidate& a, const Candidate& b) {
                       return std::pair(a.mates, confidence(a.losses)) >
                              std::pair(b.mates, confidence(b.losses));
                     });
    return candidates_;
  }

  [[nodiscard]] double confidence(const Losses& losses) const {
    return losses.mean(losses.enemy) - style_.defense_to_attack_ratio * losses.mean(losses.own);
  }
  [[nodiscard]] Progress progress() const { return meter_.progress(); }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (meter_.has_time_for_iteration()) {
      const std::size_t batch = batches_begun_++;
      const int left =
          style_.cautiousness - static_cast<int>(batch / candidates_.size()) * batch_size_;
      if (left <= 0) return;
      const std::size_t index = batch % candidates_.size();
      meter_.begin_root_move(candidates_[index].move, index + 1);

      lock.unlock();
      const Losses losses =
          play_batch(candidates_[index].move, std::min(left, batch_size_), seed_ + batch);
      lock.lock();
      candidates_[index].losses.add(losses);
      meter_.count_nodes(losses.plies, 1 + 2 * style_.moves_ahead);
    }
  }

  [[nodiscard]] Losses play_batch(chess::Move move, int playouts, std::uint64_t seed) const {
    const chess::Color us = root_.side_to_move();
    const chess::Position next = root_.after(move);
    chess::Dice dice(seed);
    Losses losses;
    while (losses.playouts < playouts) {
      const chess::Playout end = play_out(next, 2 * style_.moves_ahead, dice);
      const auto lost = [&](chess::Color side) {
        return root_.board().men[side].count() -
               (end.mated == side ? 0 : end.board.men[side].count());
      };
      losses.add({1, lost(~us), lost(us), static_cast<std::uint64_t>(1 + end.plies)});
    }
    return losses;
  }

  const Task& task_;
  const chess::Position& root_;
  const RolloutStyle& style_;
  const std::uint64_t seed_;
  int batch_size_ = 1;

  std::mutex mutex_;  // For all below.
  Meter meter_;
  std::vector<Candidate> candidates_;
  std::size_t batches_begun_ = 0;
};

}  // namespace

std::vector<Line> Rollout::search(const Task& task) {
  Trials trials(task);
  std::vector<Line> lines;
  for (const Candidate& candidate : trials.run()) {
    if (lines.size() < task.limits.lines)
      lines.push_back({to_centipawns(trials.confidence(candidate.losses)), {candidate.move}});
  }
  task.listener.on_lines(trials.progress(), lines);
  return lines;
}

eval::Terms Rollout::explain(const Task& task) {
  if (task.root_moves().empty()) return {{"no move to play out", 0}};
  const chess::Position& root = task.game.position();
  Trials trials(task);
  const Candidate best = trials.run().front();
  const Score gain = to_centipawns(best.losses.mean(best.losses.enemy));
  const std::string after = " men lost after " + to_san(root, best.move);
  return {{name_of(~root.side_to_move()) + after, eval::for_mover(root, gain)},
          {name_of(root.side_to_move()) + after + ", by the ratio",
           eval::for_mover(root, to_centipawns(trials.confidence(best.losses)) - gain)}};
}

}  // namespace ajeeb::search
