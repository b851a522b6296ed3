#include "engine/train/data/labels.hpp"

#include "engine/players/checkers_search.hpp"
#include "engine/search/ordering/history.hpp"
#include "engine/search/tree/scaling.hpp"
#include "engine/search/tree/selectivity.hpp"

namespace ajeeb::train {
namespace {

constexpr float lambda = 0.75F;

/// The search scales the network's output. That is undone here, or the network would learn the
/// scaling and the search would apply it a second time.
float expected_result(const chess::Position& position, eval::Score for_white) {
  const int scale = search::selectivity::is_lopsided(for_white)
                        ? search::full_scale
                        : search::evaluation_scale(position);
  return logistic(static_cast<float>(for_white * search::full_scale) /
                  (static_cast<float>(scale) * chess_odds_scale));
}

float expected_result(const checkers::Position& position, eval::Score for_white) {
  return logistic(static_cast<float>(for_white * search::CheckersSearch::full_scale) /
                  static_cast<float>(search::CheckersSearch::evaluation_scale(position) *
                                     eval::CheckersNetwork::scale));
}

/// Takes the searched plies of a game in order, and then labels those that became samples.
class GameLabeller {
 public:
  GameLabeller(int half_points, std::vector<Sample>& samples)
      : half_points_(static_cast<std::uint8_t>(half_points)), samples_(samples) {}

  void add(const auto& position, eval::Score for_white, bool is_sample) {
    if (is_sample) {
      kept_.push_back(expected_.size());
      samples_.emplace_back(position, for_white).half_points = half_points_;
    }
    expected_.push_back(expected_result(position, for_white));
  }

  void finish() {
    const std::vector<float> labels =
        td_labels(std::move(expected_), static_cast<float>(half_points_) / 2);
    const std::span added = std::span(samples_).last(kept_.size());
    for (std::size_t i = 0; i < kept_.size(); ++i) added[i].set_label(labels[kept_[i]]);
  }

 private:
  std::uint8_t half_points_;
  std::vector<Sample>& samples_;
  std::vector<float> expected_;
  std::vector<std::size_t> kept_;  ///< Places in `expected_`.
};

}  // namespace

std::vector<float> td_labels(std::vector<float> expected, float result) {
  float later = result;
  for (std::size_t ply = expected.size(); ply-- > 0;)
    later = expected[ply] = std::lerp(expected[ply], later, lambda);
  return expected;
}

void add_samples(const ScoredGame& game, std::vector<Sample>& samples) {
  const std::size_t random_plies = game.moves.size() - game.scores.size();
  GameLabeller labeller(game.half_points, samples);
  chess::Position position = game.start_position();
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    if (ply >= random_plies) {
      // The search evaluates only quiet positions, so only those are kept.
      labeller.add(position, game.scores[ply - random_plies],
                   !position.in_check() && search::is_quiet(position, game.moves[ply]));
    }
    position = position.after(game.moves[ply]);
  }
  labeller.finish();
}

void add_samples(std::span<const CheckersPly> plies, int half_points,
                 std::vector<Sample>& samples) {
  // The positions in a long run of king moves are too much alike to be worth keeping.
  constexpr int most_idle_plies = 15;
  GameLabeller labeller(half_points, samples);
  for (const auto& [position, score] : plies) {
    labeller.add(position, score,
                 !position.must_capture() && position.idle_plies <= most_idle_plies);
  }
  labeller.finish();
}

}  // namespace ajeeb::train
