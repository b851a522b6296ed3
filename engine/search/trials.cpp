#include "engine/search/trials.hpp"

#include <cmath>

#include "engine/search/meter.hpp"
#include "engine/system/helper_threads.hpp"

namespace ajeeb::search {
namespace {

/// About a fifth of a millisecond, which makes the cost of seeding a batch small.
constexpr int plies_in_a_batch = 3000;

struct Candidate {
  chess::Move move;
  bool wins;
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
  Trials(const Playground& root, const Brief& brief)
      : root_(root), brief_(brief), style_(brief.character.rollout), meter_(brief) {
    for (const chess::Move move : root.moves) candidates_.push_back({move, root.wins(move), {}});
    // Under a small limit of nodes, every move should still get its share.
    const std::uint64_t share =
        brief.limits.nodes.value_or(std::numeric_limits<std::uint64_t>::max()) /
        (4 * candidates_.size());
    batch_size_ = std::max(1, static_cast<int>(std::min<std::uint64_t>(plies_in_a_batch, share)) /
                                  (1 + 2 * style_.moves_ahead));
    meter_.begin_iteration(1);
  }

  /// Best first.
  std::vector<Candidate> run() {
    {
      const system::HelperThreads helpers(brief_.character.threads,
                                          [this](std::size_t) { work(); });
      if (!helpers.shortfall().empty()) {
        const std::lock_guard lock(mutex_);  // The helpers report too.
        brief_.listener.on_remark(helpers.shortfall());
      }
      work();
    }
    for (Candidate& candidate : candidates_) {
      // However short the time, no move is ranked without a playout.
      if (candidate.losses.playouts == 0)
        candidate.losses = play_batch(candidate.move, 1, batches_begun_++);
    }
    std::stable_sort(
        candidates_.begin(), candidates_.end(), [&](const Candidate& a, const Candidate& b) {
          return std::pair(a.wins, confidence(a.losses)) > std::pair(b.wins, confidence(b.losses));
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
      const Losses losses = play_batch(candidates_[index].move, std::min(left, batch_size_), batch);
      lock.lock();
      candidates_[index].losses.add(losses);
      meter_.count_nodes(losses.plies, 1 + 2 * style_.moves_ahead);
    }
  }

  [[nodiscard]] Losses play_batch(chess::Move move, int playouts, std::size_t batch) const {
    chess::Dice dice(root_.seed + batch);
    return root_.play_out(move, playouts, 2 * style_.moves_ahead, dice);
  }

  const Playground& root_;
  const Brief& brief_;
  const RolloutStyle& style_;
  int batch_size_ = 1;

  std::mutex mutex_;  // For all below.
  Meter meter_;
  std::vector<Candidate> candidates_;
  std::size_t batches_begun_ = 0;
};

}  // namespace

std::vector<Line> rank_by_playouts(const Playground& root, const Brief& brief) {
  Trials trials(root, brief);
  std::vector<Line> lines;
  for (const Candidate& candidate : trials.run()) {
    if (lines.size() < brief.limits.lines)
      lines.push_back({to_centipawns(trials.confidence(candidate.losses)), {candidate.move}});
  }
  brief.listener.on_lines(trials.progress(), lines);
  return lines;
}

eval::Terms explain_playouts(const Playground& root, const Brief& brief) {
  if (root.moves.empty()) return {{"no move to play out", 0}};
  Trials trials(root, brief);
  const Candidate best = trials.run().front();
  const Score gain = to_centipawns(best.losses.mean(best.losses.enemy));
  const std::string after = " men lost after " + root.name(best.move);
  return {{name_of(~root.mover) + after, eval::for_side(root.mover, gain)},
          {name_of(root.mover) + after + ", by the ratio",
           eval::for_side(root.mover, to_centipawns(trials.confidence(best.losses)) - gain)}};
}

}  // namespace ajeeb::search
