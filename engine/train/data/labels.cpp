#include "engine/train/data/labels.hpp"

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
                  static_cast<float>(scale * eval::Network::scale));
}

}  // namespace

std::vector<float> td_labels(std::vector<float> expected, float result) {
  float later = result;
  for (std::size_t ply = expected.size(); ply-- > 0;)
    later = expected[ply] = std::lerp(expected[ply], later, lambda);
  return expected;
}

void add_samples(const ScoredGame& game, std::vector<Sample>& samples) {
  const std::size_t random_plies = game.moves.size() - game.scores.size();
  std::vector<float> expected;
  std::vector<std::size_t> kept;  // Places in `expected`.
  chess::Position position = game.start_position();
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    if (ply >= random_plies) {
      const eval::Score score = game.scores[ply - random_plies];
      // The search evaluates only quiet positions, so only those are kept.
      if (!position.in_check() && search::is_quiet(position, game.moves[ply])) {
        kept.push_back(expected.size());
        samples.emplace_back(position, score).half_points =
            static_cast<std::uint8_t>(game.half_points);
      }
      expected.push_back(expected_result(position, score));
    }
    position = position.after(game.moves[ply]);
  }

  const std::vector<float> labels =
      td_labels(std::move(expected), static_cast<float>(game.half_points) / 2);
  const std::span added = std::span(samples).last(kept.size());
  for (std::size_t i = 0; i < kept.size(); ++i) added[i].set_label(labels[kept[i]]);
}

}  // namespace ajeeb::train
