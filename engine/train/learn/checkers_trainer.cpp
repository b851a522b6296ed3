#include "engine/train/learn/checkers_trainer.hpp"

namespace ajeeb::train {
namespace {

using Net = eval::CheckersNetwork;

constexpr std::size_t bias_row = Net::inputs * Net::width;

}  // namespace

CheckersTrainer::CheckersTrainer(std::uint64_t seed)
    : weights_(bias_row + Net::width), outputs_(Net::output_buckets * Net::width) {
  chess::Rng rng(seed);
  const auto small = [&] { return static_cast<float>(rng.below(2001)) / 10'000 - 0.1F; };
  std::generate(weights_.values.begin(), weights_.values.end(), small);
  std::fill_n(&weights_.values[bias_row], Net::width, 0.2F);
  for (std::size_t i = 0; i < outputs_.values.size(); ++i)
    outputs_.values[i] = i % 2 == 0 ? 0.1F : -0.1F;
}

float CheckersTrainer::sample_loss(const Sample& sample, float target, bool learn) {
  const checkers::Position position = sample.checkers_position();
  const auto for_each_row = [&](const auto& visit) {
    visit(bias_row);
    Net::for_each_input(position, [&](std::size_t input) { visit(input * Net::width); });
  };
  const std::size_t bucket = Net::bucket_for(position) * Net::width;

  std::array<float, Net::width> hidden{};
  for_each_row([&](std::size_t row) { add_row<Net::width>(hidden.data(), &weights_.values[row]); });
  float output = static_cast<float>(Net::material(position)) / Net::scale;
  for (std::size_t i = 0; i < Net::width; ++i) {
    hidden[i] = std::min(std::max(hidden[i], 0.0F), 1.0F);
    output += hidden[i] * hidden[i] * outputs_.values[bucket + i];
  }
  const float expected = logistic(output);
  const float error = expected - (sample.side_to_move == chess::Color::white ? target : 1 - target);
  if (!learn) return error * error;

  const float slope = error * expected * (1 - expected);
  std::array<float, Net::width> hidden_gradient{};
  for (std::size_t i = 0; i < Net::width; ++i) {
    const float through = 2 * hidden[i] * slope * outputs_.values[bucket + i];
    outputs_.gradient[bucket + i] += slope * hidden[i] * hidden[i];
    hidden_gradient[i] = hidden[i] < 1 ? through : 0;
  }
  for_each_row([&](std::size_t row) {
    add_row<Net::width>(&weights_.gradient[row], hidden_gradient.data());
  });
  return error * error;
}

void CheckersTrainer::step(float rate_scale) {
  constexpr float rate = 0.008F;
  constexpr float decay = 0.01F;
  weights_.step(rate * rate_scale, decay);
  outputs_.step(rate * rate_scale);
  weights_.keep_within(static_cast<float>(Net::greatest_weight) / Net::hidden_unit);
  outputs_.keep_within(static_cast<float>(Net::greatest_output_weight) / Net::output_unit);
}

std::string CheckersTrainer::to_file() const {
  const auto network = std::make_unique<Net>();
  for (std::size_t input = 0; input < Net::inputs; ++input)
    quantise(&weights_.values[input * Net::width], Net::hidden_unit, network->weights[input]);
  quantise(&weights_.values[bias_row], Net::hidden_unit, network->biases);
  for (std::size_t bucket = 0; bucket < Net::output_buckets; ++bucket)
    quantise(&outputs_.values[bucket * Net::width], Net::output_unit, network->outputs[bucket]);
  return network->to_bytes();
}

}  // namespace ajeeb::train
