#pragma once

#include "engine/train/learn/gradient_descent.hpp"

namespace ajeeb::train {

/// Fits eval::WdlModel to the games' results, by maximum likelihood.
class WdlFitter final : public SmallModel {
 public:
  WdlFitter();

  [[nodiscard]] std::vector<Parameters*> parameters() override { return {&numbers_}; }
  /// The text of engine/eval/wdl.inc.
  [[nodiscard]] std::string to_file() const override;

 private:
  float sample_loss(const Sample& sample, float target, bool learn) override;
  void step(float rate_scale) override;

  Parameters numbers_;  ///< The model's members, in order.
};

}  // namespace ajeeb::train
