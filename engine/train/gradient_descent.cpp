#include "engine/train/gradient_descent.hpp"

#include <numbers>

namespace ajeeb::train {

void Parameters::step(float rate, float decay) {
  constexpr float mean_memory = 0.9F;
  constexpr float square_memory = 0.999F;
  ++steps_;
  const float unbiased =
      rate * std::sqrt(1 - std::pow(square_memory, steps_)) / (1 - std::pow(mean_memory, steps_));
  for (std::size_t i = 0; i < values.size(); ++i) {
    mean_[i] = mean_memory * mean_[i] + (1 - mean_memory) * gradient[i];
    square_[i] = square_memory * square_[i] + (1 - square_memory) * gradient[i] * gradient[i];
    values[i] -= unbiased * mean_[i] / (std::sqrt(square_[i]) + 1e-5F) + rate * decay * values[i];
    gradient[i] = 0;
  }
}

void fit(Model& model, std::span<Sample> samples, const TrainingSchedule& schedule,
         const std::function<void(const EpochReport&)>& report) {
  const std::span<Sample> held_out = samples.last(samples.size() / 50);
  std::span<Sample> training = samples.first(samples.size() - held_out.size());
  const auto mean_error = [](double sum, std::size_t count) {
    return sum / static_cast<double>(std::max<std::size_t>(count, 1));
  };

  chess::Rng rng(schedule.seed);
  for (int epoch = 0; epoch < schedule.epochs; ++epoch) {
    rng.shuffle(training);
    double training_sum = 0;
    for (std::size_t done = 1; done <= training.size(); ++done) {
      const Sample& sample = training[done - 1];
      training_sum += model.sample_loss(sample, sample.target(schedule.result_share), true);
      if (done % schedule.batch_size != 0 && done != training.size()) continue;
      const double progress =
          (epoch + static_cast<double>(done) / static_cast<double>(training.size())) /
          schedule.epochs;
      model.step(static_cast<float>(0.505 + 0.495 * std::cos(std::numbers::pi * progress)));
    }
    double held_out_sum = 0;
    for (const Sample& sample : held_out)
      held_out_sum += model.sample_loss(sample, sample.target(schedule.result_share), false);
    report({epoch + 1, mean_error(training_sum, training.size()),
            mean_error(held_out_sum, held_out.size())});
  }
}

}  // namespace ajeeb::train
