#pragma once

#include "engine/train/gradient_descent.hpp"

namespace ajeeb::train {

/// Trains the NNUE in floating point.
class NnueTrainer final : public Model {
 public:
  explicit NnueTrainer(std::uint64_t seed);

  float sample_loss(const Sample& sample, float target, bool learn) override;
  void step(float rate_scale) override;
  /// Quantised, as Network::parse reads it.
  [[nodiscard]] std::string to_file() const override;

 private:
  void combine();

  // Feature factorisation: an input's row is the sum of its own, one for its piece on that rank,
  // and one for its piece on that file. Neighbouring squares then share what they learn, so less
  // data is needed.
  Parameters own_;
  Parameters shared_;
  Parameters biases_;
  Parameters outputs_;  ///< For each bucket: the mover's row, the opponent's, and the bias.
  std::vector<float> rows_;
};

}  // namespace ajeeb::train
