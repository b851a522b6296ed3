#pragma once

#include "engine/eval/nnue/network.hpp"
#include "engine/train/learn/gradient_descent.hpp"

namespace ajeeb::train {

/// Trains the NNUE in floating point. The hidden layer is cut into tiles of 32 neurons, whose
/// weights fit the processor's cache. A thread takes a whole batch through one tile at a time, so
/// the result is the same on any number of threads.
class NnueTrainer final : public Model {
 public:
  /// The network gets threat inputs, whatever `shape` says.
  NnueTrainer(const eval::NetworkShape& shape, std::uint64_t seed, int threads);
  ~NnueTrainer() override;

  /// Not if `parent` is wider, or has other king buckets.
  [[nodiscard]] bool can_start_from(const eval::Network& parent) const;
  /// Makes it evaluate as `parent` does, so that what that has learnt is kept. Any further neurons
  /// and inputs begin with no effect. Throws InputError.
  void start_from(const eval::Network& parent);

  double loss(std::span<const Sample> samples, float result_share) override;
  double learn(std::span<const Sample> batch, float result_share, float rate_scale) override;
  [[nodiscard]] std::vector<Parameters*> parameters() override;
  /// Quantised, as Network::parse reads it.
  [[nodiscard]] std::string to_file() const override;

 private:
  struct Example;
  class Tile;

  [[nodiscard]] Example example_of(const Sample& sample, float result_share) const;
  /// Fills `examples_`.
  void prepare(std::span<const Sample> batch, float result_share);
  /// Fills `examples_`, each with its slope, and returns their loss.
  double forward(std::span<const Sample> batch, float result_share);

  eval::NetworkShape shape_;
  int threads_;
  float learning_rate_;
  std::vector<Tile> tiles_;
  Parameters output_biases_;
  std::vector<Example> unsorted_;
  std::vector<Example> examples_;
};

}  // namespace ajeeb::train
