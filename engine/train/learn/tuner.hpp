#pragma once

#include "engine/train/learn/gradient_descent.hpp"

namespace ajeeb::train {

/// Texel tuning of the classical evaluation's weights, which start from the textbook piece values.
class Tuner final : public SmallModel {
 public:
  Tuner();

  [[nodiscard]] std::vector<Parameters*> parameters() override { return {&weights_}; }
  /// The text of engine/eval/classical/weights.inc.
  [[nodiscard]] std::string to_file() const override;

 private:
  float sample_loss(const Sample& sample, float target, bool learn) override;
  void step(float rate_scale) override;

  Parameters weights_;  ///< For each feature, the middlegame's and then the endgame's.
  std::vector<std::pair<std::size_t, float>> counts_;
};

}  // namespace ajeeb::train
