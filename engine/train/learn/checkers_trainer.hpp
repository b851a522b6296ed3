#pragma once

#include "engine/train/learn/gradient_descent.hpp"

namespace ajeeb::train {

/// A CheckersNetwork in floating point.
class CheckersTrainer final : public SmallModel {
 public:
  explicit CheckersTrainer(std::uint64_t seed);

  [[nodiscard]] std::vector<Parameters*> parameters() override { return {&weights_, &outputs_}; }
  [[nodiscard]] std::string to_file() const override;

 private:
  float sample_loss(const Sample& sample, float target, bool learn) override;
  void step(float rate_scale) override;

  Parameters weights_;  ///< A row for each input, and last the biases.
  Parameters outputs_;
};

}  // namespace ajeeb::train
