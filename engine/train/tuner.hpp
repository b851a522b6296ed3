#pragma once

#include "engine/train/descent.hpp"

namespace ajeeb::train {

/// The classical evaluation's weights, starting from the textbook values of the men.
class Tuner final : public Model {
 public:
  Tuner();

  float try_sample(const Sample& sample, float target, bool learn) override;
  void step(float pace) override;
  /// The text of engine/eval/classical_weights.inc.
  [[nodiscard]] std::string to_file() const override;

 private:
  Parameters weights_;  ///< For each feature, the middlegame's and then the endgame's.
  std::vector<std::pair<std::size_t, float>> counts_;
};

}  // namespace ajeeb::train
