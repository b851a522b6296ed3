#include "engine/train/learn/tuner.hpp"

#include "engine/eval/classical/features.hpp"
#include "engine/eval/material.hpp"

namespace ajeeb::train {

namespace features = eval::features;

Tuner::Tuner() : weights_(2 * features::count) {
  for (const chess::PieceType type : std::span(chess::piece_types).first(5)) {
    const std::size_t index = 2 * index_of(features::Group::material, static_cast<int>(type));
    weights_.values[index] = weights_.values[index + 1] =
        static_cast<float>(eval::piece_values[type]);
  }
}

float Tuner::sample_loss(const Sample& sample, float target, bool learn) {
  const chess::Position position = sample.position();
  const float opening =
      static_cast<float>(features::phase_of(position.board())) / features::opening_phase;
  counts_.clear();
  features::count_all(position, [&](features::Group group, int feature, int times) {
    if (times != 0) counts_.emplace_back(2 * index_of(group, feature), static_cast<float>(times));
  });

  float score = 0;
  for (const auto& [index, times] : counts_)
    score +=
        times * (opening * weights_.values[index] + (1 - opening) * weights_.values[index + 1]);
  const float expected = logistic(score / chess_odds_scale);
  const float error = expected - target;
  if (learn) {
    const float slope = error * expected * (1 - expected);
    for (const auto& [index, times] : counts_) {
      weights_.gradient[index] += slope * times * opening;
      weights_.gradient[index + 1] += slope * times * (1 - opening);
    }
  }
  return error * error;
}

void Tuner::step(float rate_scale) {
  // L2 regularisation keeps the weights of rare features small, and leaves piece values to the
  // material weights.
  constexpr float pull = 2e-5F;
  for (std::size_t i = 2 * index_of(features::Group::placement, 0); i < weights_.values.size(); ++i)
    weights_.gradient[i] += pull * weights_.values[i];
  weights_.step(2 * rate_scale);
}

std::string Tuner::to_file() const {
  std::string text =
      "// {middlegame, endgame} for each feature of features.hpp. Written by 'ajeeb-train tune'.";
  const auto weight = [&](std::size_t index) {
    return std::to_string(std::lround(weights_.values[index]));
  };
  std::size_t index = 0;
  for (const auto& [name, size] : features::groups) {
    text += "\n// " + std::string(name);
    for (int feature = 0; feature < size; ++feature, index += 2)
      text += (feature % 8 == 0 ? "\n{" : " {") + weight(index) + ", " + weight(index + 1) + "},";
  }
  return text + '\n';
}

}  // namespace ajeeb::train
