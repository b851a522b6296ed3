// The training loop, for every kind of model.
#pragma once

#include <functional>
#include <ostream>

#include "engine/train/data/dataset.hpp"
#include "engine/train/learn/gradient_descent.hpp"

namespace ajeeb::train {

struct TrainingSchedule {
  int epochs = 10;
  float result_share = 0.3F;
  int rate_percent = 100;  ///< Of the model's usual learning rate.
  std::uint64_t seed = 1;
  std::size_t batch_size = 4096;
  /// Whole shards are read and shuffled together, up to this many samples.
  std::size_t buffer_size = (std::size_t{512} << 20) / sizeof(Sample);
};

struct EpochReport {
  int epoch;
  double training_error;
  double held_out_error;
  std::uint64_t samples_per_second;  ///< Reading and shuffling included.
};
std::ostream& operator<<(std::ostream& stream, const EpochReport& report);

/// Trains `model`. After each buffer it writes `checkpoint`, from which the same call resumes with
/// the same result; at the end it removes that. Throws InputError.
void fit(Model& model, const Dataset& data, const TrainingSchedule& schedule,
         const std::filesystem::path& checkpoint,
         const std::function<void(const EpochReport&)>& report);

}  // namespace ajeeb::train
