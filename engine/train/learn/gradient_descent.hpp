// Gradient descent, for the tuner and the trainer alike.
#pragma once

#include <algorithm>
#include <numbers>

#include "engine/chess/rng.hpp"
#include "engine/train/data/samples.hpp"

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

  /// Adds all that a checkpoint needs to `bytes`.
  void save(std::string& bytes) const;
  /// Takes what `save` wrote off the front of `bytes`.
  void restore(std::string_view& bytes);

  std::vector<float> values;
  std::vector<float> gradient;
  int first_version = 1;  ///< Of the checkpoints that hold these.

 private:
  std::vector<float> mean_;
  std::vector<float> square_;
  float steps_ = 0;
};

/// The scale of the learning rate, when `done` of the training has passed, from 0 to 1.
[[nodiscard]] inline float cosine_rate(double done) {
  return static_cast<float>(0.505 + 0.495 * std::cos(std::numbers::pi * done));
}

template <std::size_t Width>
void add_row(float* __restrict sum, const float* __restrict row) {
  for (std::size_t i = 0; i < Width; ++i) sum[i] += row[i];
}

/// Fills `row` with whole numbers, of which `unit` stands for 1.
inline void quantise(const float* values, int unit, std::span<std::int16_t> row) {
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = static_cast<std::int16_t>(std::lround(values[i] * static_cast<float>(unit)));
}

/// A trainable model, which predicts a sample's result.
class Model {
 public:
  virtual ~Model() = default;
  /// The sum of the samples' errors. `result_share` is as for `Sample::target`.
  virtual double loss(std::span<const Sample> samples, float result_share) = 0;
  /// Takes one optimiser step, and returns the batch's loss before it. `rate_scale` multiplies the
  /// learning rate, and falls to nearly 0 during training.
  virtual double learn(std::span<const Sample> batch, float result_share, float rate_scale) = 0;
  [[nodiscard]] virtual std::vector<Parameters*> parameters() = 0;
  [[nodiscard]] virtual std::string to_file() const = 0;
};

/// A model that is small enough to take one sample at a time, on one thread.
class SmallModel : public Model {
 public:
  double loss(std::span<const Sample> samples, float result_share) final {
    return sum_losses(samples, result_share, false);
  }
  double learn(std::span<const Sample> batch, float result_share, float rate_scale) final {
    const double sum = sum_losses(batch, result_share, true);
    step(rate_scale);
    return sum;
  }

 private:
  /// The error for `target`, which is White's expected result. With `learn`, its gradient is noted
  /// for the next step.
  virtual float sample_loss(const Sample& sample, float target, bool learn) = 0;
  virtual void step(float rate_scale) = 0;

  double sum_losses(std::span<const Sample> samples, float result_share, bool learn) {
    double sum = 0;
    for (const Sample& sample : samples)
      sum += sample_loss(sample, sample.target(result_share), learn);
    return sum;
  }
};

}  // namespace ajeeb::train
