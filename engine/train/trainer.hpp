#pragma once

#include "engine/train/descent.hpp"

namespace ajeeb::train {

/// The network in floating point.
class Trainer final : public Model {
 public:
  explicit Trainer(std::uint64_t seed);

  float try_sample(const Sample& sample, float target, bool learn) override;
  void step(float pace) override;
  /// Quantised, as Network::parse reads it.
  [[nodiscard]] std::string to_file() const override;

 private:
  void combine();

  // An input's row is the sum of its own, one for its piece on that rank, and one for its piece on
  // that file. What one square teaches then reaches its neighbours, which stretches scarce data.
  Parameters own_;
  Parameters shared_;
  Parameters biases_;
  Parameters outputs_;  ///< For each stage: the mover's row, the waiter's, and the bias.
  std::vector<float> rows_;
};

}  // namespace ajeeb::train
