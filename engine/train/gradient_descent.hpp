// Gradient descent, for the tuner and the trainer alike.
#pragma once

#include <functional>

#include "engine/chess/rng.hpp"
#include "engine/train/samples.hpp"

namespace ajeeb::train {

/// Numbers that are fitted by Adam, with decoupled weight decay.
class Parameters {
 public:
  explicit Parameters(std::size_t count)
      : values(count), gradient(count), mean_(count), square_(count) {}

  /// Moves against the gradient, and clears it.
  void step(float rate, float decay = 0);
  void keep_within(float greatest) {
    for (float& value : values) value = std::clamp(value, -greatest, greatest);
  }

  std::vector<float> values;
  std::vector<float> gradient;

 private:
  std::vector<float> mean_;
  std::vector<float> square_;
  float steps_ = 0;
};

template <std::size_t Width>
void add_row(float* __restrict sum, const float* __restrict row) {
  for (std::size_t i = 0; i < Width; ++i) sum[i] += row[i];
}

/// Fills `row` with whole numbers, of which `unit` stands for 1.
inline void quantise(const float* values, int unit, std::span<std::int16_t> row) {
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = static_cast<std::int16_t>(std::lround(values[i] * static_cast<float>(unit)));
}

/// A trainable evaluation, which predicts a sample's result.
class Model {
 public:
  virtual ~Model() = default;
  /// The squared error for `target`, which is White's expected result. With `learn`, its gradient
  /// is noted for the next step.
  virtual float sample_loss(const Sample& sample, float target, bool learn) = 0;
  /// Takes one optimiser step. `rate_scale` multiplies the learning rate, and falls from 1 to
  /// nearly 0 during training.
  virtual void step(float rate_scale) = 0;
  [[nodiscard]] virtual std::string to_file() const = 0;
};

struct TrainingSchedule {
  int epochs = 10;
  float result_share = 0.3F;
  std::uint64_t seed = 1;
  std::size_t batch_size = 4096;
};

struct EpochReport {
  int epoch;
  double training_error;
  double held_out_error;
};

/// Holds out the last fiftieth of the samples for validation. Samples are stored game by game, so
/// the two sets come from different games.
void fit(Model& model, std::span<Sample> samples, const TrainingSchedule& schedule,
         const std::function<void(const EpochReport&)>& report);

}  // namespace ajeeb::train
