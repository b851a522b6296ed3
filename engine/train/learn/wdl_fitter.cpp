#include "engine/train/learn/wdl_fitter.hpp"

#include "engine/eval/wdl.hpp"

namespace ajeeb::train {

WdlFitter::WdlFitter() : numbers_(4) { std::ranges::fill(numbers_.values, 100.0F); }

float WdlFitter::sample_loss(const Sample& sample, float /*target*/, bool learn) {
  const std::vector<float>& numbers = numbers_.values;
  const eval::WdlModel model{numbers[0], numbers[1], numbers[2], numbers[3]};
  const int men = sample.occupied.count();
  const float full = eval::WdlModel::fullness(men);

  // A sample says twice whether a side went on to win: once for White, and once for Black.
  float loss = 0;
  for (const chess::Color side : chess::colors) {
    const eval::Score score = eval::for_side(side, sample.score);
    const bool won = sample.half_points == (side == chess::Color::white ? 2 : 0);
    const float chance = model.win_chance(score, men);
    loss -= std::log(std::max(won ? chance : 1 - chance, 1e-6F));
    if (!learn) continue;
    const float by_midpoint = ((won ? 1.0F : 0.0F) - chance) / model.spread(men);
    const float by_spread =
        by_midpoint * (static_cast<float>(score) - model.midpoint(men)) / model.spread(men);
    numbers_.gradient[0] += by_midpoint * (1 - full);
    numbers_.gradient[1] += by_midpoint * full;
    numbers_.gradient[2] += by_spread * (1 - full);
    numbers_.gradient[3] += by_spread * full;
  }
  return loss;
}

// A midpoint below 0 would leave less than nothing for the draw.
void WdlFitter::step(float rate_scale) {
  numbers_.step(4 * rate_scale);
  for (float& number : numbers_.values) number = std::max(number, 1.0F);
}

std::string WdlFitter::to_file() const {
  std::string text = "// The members of WdlModel. Written by 'ajeeb-train wdl'.\n";
  for (const float number : numbers_.values) text += std::to_string(std::lround(number)) + ", ";
  text.back() = '\n';
  return text;
}

}  // namespace ajeeb::train
