#include "engine/train/nnue_trainer.hpp"

#include <algorithm>

namespace ajeeb::train {
namespace {

using eval::Network;

constexpr std::size_t width = Network::width;
constexpr std::size_t bucket_size = 2 * width + 1;
constexpr float learning_rate = 0.004F;
constexpr float own_decay = 0.1F;
constexpr float greatest_weight =
    static_cast<float>(Network::greatest_weight) / Network::hidden_unit;
constexpr float greatest_output_weight =
    static_cast<float>(Network::greatest_output_weight) / Network::output_unit;

using Floats = std::array<float, width>;

/// Where the rows begin that `input` shares: with its rank, and with its file.
std::array<std::size_t, 2> shared_rows(std::size_t input) {
  const std::size_t first = input / 64 * 16;
  return {(first + input % 64 / 8) * width, (first + 8 + input % 8) * width};
}

/// One side's view of a sample.
struct HalfSample {
  HalfSample(const Sample& sample, chess::Color perspective) {
    sample.for_each_man([&](chess::Piece piece, chess::Square square) {
      all_rows[men++] =
          width * Network::input_for(perspective, sample.king[perspective], piece, square);
    });
  }

  [[nodiscard]] std::span<const std::size_t> rows() const { return {all_rows.data(), men}; }

  std::array<std::size_t, 32> all_rows{};
  std::size_t men = 0;
  Floats hidden{};  ///< Clamped, and not yet squared.
};

}  // namespace

NnueTrainer::NnueTrainer(std::uint64_t seed)
    : own_(Network::inputs * width),
      shared_(Network::inputs / 4 * width),
      biases_(width),
      outputs_(Network::output_buckets * bucket_size),
      rows_(own_.values.size()) {
  chess::Rng rng(seed);
  const auto small = [&] { return static_cast<float>(rng.below(2001)) / 20'000 - 0.05F; };
  std::generate(shared_.values.begin(), shared_.values.end(), small);
  std::fill(biases_.values.begin(), biases_.values.end(), 0.2F);
  for (std::size_t i = 0; i < width; ++i) {
    const float weight = 2 * small();
    for (std::size_t bucket = 0; bucket < Network::output_buckets; ++bucket) {
      outputs_.values[bucket * bucket_size + i] = weight;
      outputs_.values[bucket * bucket_size + width + i] = -weight;
    }
  }
  combine();
}

float NnueTrainer::sample_loss(const Sample& sample, float target, bool learn) {
  std::array halves = {HalfSample(sample, sample.side_to_move),
                       HalfSample(sample, ~sample.side_to_move)};
  const std::size_t bucket = Network::bucket_for(sample.occupied.count()) * bucket_size;

  float output = outputs_.values[bucket + 2 * width];
  for (std::size_t side = 0; side < 2; ++side) {
    Floats sum{};
    add_row<width>(sum.data(), biases_.values.data());
    for (const std::size_t row : halves[side].rows()) add_row<width>(sum.data(), &rows_[row]);
    for (std::size_t i = 0; i < width; ++i) {
      const float value = halves[side].hidden[i] = std::min(std::max(sum[i], 0.0F), 1.0F);
      output += value * value * outputs_.values[bucket + side * width + i];
    }
  }
  const float expected = logistic(output);
  const float error = expected - (sample.side_to_move == chess::Color::white ? target : 1 - target);
  if (!learn) return error * error;

  const float slope = error * expected * (1 - expected);
  outputs_.gradient[bucket + 2 * width] += slope;
  for (std::size_t side = 0; side < 2; ++side) {
    Floats hidden_gradient{};
    for (std::size_t i = 0; i < width; ++i) {
      const float value = halves[side].hidden[i];
      const float through = 2 * value * slope * outputs_.values[bucket + side * width + i];
      outputs_.gradient[bucket + side * width + i] += slope * value * value;
      hidden_gradient[i] = value < 1 ? through : 0;
    }
    add_row<width>(biases_.gradient.data(), hidden_gradient.data());
    for (const std::size_t row : halves[side].rows())
      add_row<width>(&own_.gradient[row], hidden_gradient.data());
  }
  return error * error;
}

void NnueTrainer::step(float rate_scale) {
  for (std::size_t input = 0; input < Network::inputs; ++input) {
    for (const std::size_t row : shared_rows(input))
      add_row<width>(&shared_.gradient[row], &own_.gradient[input * width]);
  }
  own_.step(learning_rate * rate_scale / 2, own_decay);
  for (Parameters* const parameters : {&shared_, &biases_, &outputs_})
    parameters->step(learning_rate * rate_scale);
  biases_.keep_within(greatest_weight);
  outputs_.keep_within(greatest_output_weight);
  combine();
}

void NnueTrainer::combine() {
  for (std::size_t input = 0; input < Network::inputs; ++input) {
    const auto [rank, file] = shared_rows(input);
    for (std::size_t i = 0; i < width; ++i) {
      const float sum =
          own_.values[input * width + i] + shared_.values[rank + i] + shared_.values[file + i];
      rows_[input * width + i] = std::min(std::max(sum, -greatest_weight), greatest_weight);
    }
  }
}

std::string NnueTrainer::to_file() const {
  const auto network = std::make_unique<Network>();
  for (std::size_t input = 0; input < Network::inputs; ++input)
    quantise(&rows_[input * width], Network::hidden_unit, network->weights[input]);
  quantise(biases_.values.data(), Network::hidden_unit, network->biases);
  for (std::size_t bucket = 0; bucket < Network::output_buckets; ++bucket) {
    const float* const values = &outputs_.values[bucket * bucket_size];
    quantise(values, Network::output_unit, network->outputs[bucket].mover);
    quantise(values + width, Network::output_unit, network->outputs[bucket].opponent);
    network->outputs[bucket].bias = static_cast<std::int16_t>(
        std::lround(values[2 * width] * Network::hidden_unit * Network::output_unit));
  }
  return network->to_bytes();
}

}  // namespace ajeeb::train
