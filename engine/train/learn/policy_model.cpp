#include "engine/train/learn/policy_model.hpp"

#include <numeric>

namespace ajeeb::train {
namespace {

using policy::add_scaled;
using policy::Row;

constexpr float policy_rate = 0.002F;
constexpr float policy_decay = 0.05F;
/// Most moves are so unlikely that they have next to nothing to teach.
constexpr float least_error = 0.001F;

template <std::size_t Width, std::size_t Count>
void randomise(std::array<Row<Width>, Count>& rows, float greatest, chess::Rng& rng) {
  for (Row<Width>& row : rows) {
    for (float& weight : row) weight = greatest * (static_cast<float>(rng.below(2001)) / 1000 - 1);
  }
}

/// Takes the gradient at a layer's sums back to its rectified inputs, and notes that of its
/// weights.
template <std::size_t From, std::size_t To>
void backward_through(const Row<From>& inputs, const std::array<Row<To>, From>& weights,
                      const Row<To>& at_sums, std::array<Row<To>, From>& at_weights,
                      Row<From>& at_inputs) {
  for (const std::size_t i : policy::ActiveValues<From>(inputs)) {
    at_inputs[i] += std::inner_product(at_sums.begin(), at_sums.end(), weights[i].begin(), 0.F);
    add_scaled(at_weights[i], at_sums, inputs[i]);
  }
}

/// The gradient at a rectifier's sums, where that at its `values` is `factor` times `row`.
template <std::size_t Width>
Row<Width> where_active(const Row<Width>& values, Row<Width> row, float factor) {
  for (std::size_t i = 0; i < Width; ++i) row[i] *= values[i] > 0 ? factor : 0;
  return row;
}

}  // namespace

PolicyModel::PolicyModel(std::uint64_t seed) {
  chess::Rng rng(seed);
  randomise(network().position_weights, 0.08F, rng);
  randomise(network().to_move_biases, 0.08F, rng);
  randomise(network().to_move_outputs, 0.03F, rng);
  randomise(network().move_weights, 0.06F, rng);
  randomise(network().top_weights, 0.25F, rng);
  for (std::size_t i = 0; i < Network::top_width; ++i)
    network().top_outputs[i] = i % 2 == 0 ? 0.2F : -0.2F;
}

void PolicyModel::learn(std::span<const Choice> batch, float rate_scale, PolicyLoss& loss) {
  for (const Choice& choice : batch) {
    forward(choice, loss);
    backward(choice);
  }
  parameters_.step(policy_rate * rate_scale, policy_decay);
}

PolicyLoss PolicyModel::loss(std::span<const Choice> choices) {
  PolicyLoss sum;
  for (const Choice& choice : choices) forward(choice, sum);
  return sum;
}

void PolicyModel::forward(const Choice& choice, PolicyLoss& loss) {
  position_ = network().evaluate(choice.features.of_position(), choice.rating);
  moves_.clear();
  chances_.clear();
  for (std::size_t i = 0; i < choice.features.moves(); ++i)
    moves_.push_back(network().evaluate(choice.features.of_move(i), position_));
  const float greatest = std::ranges::max_element(moves_, {}, &Network::MoveLayers::logit)->logit;
  for (const Network::MoveLayers& move : moves_)
    chances_.push_back(std::exp(std::max(move.logit - greatest, -30.F)));
  const float total = std::accumulate(chances_.begin(), chances_.end(), 0.F);
  for (float& chance : chances_) chance /= total;
  loss.cross_entropy -= std::log(chances_[choice.played]);
  loss.named += moves_[choice.played].logit == greatest ? 1U : 0U;
  ++loss.choices;
}

void PolicyModel::backward(const Choice& choice) {
  Row<Network::move_width> at_biases{};
  Row<Network::move_width> at_outputs{};
  // The errors must still add up to zero, or all the logits would drift without end.
  std::vector<float>& errors = chances_;
  std::ranges::replace_if(
      errors, [](float error) { return error < least_error; }, 0);
  errors[choice.played] -= std::accumulate(errors.begin(), errors.end(), 0.F);
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const float error = errors[i];
    if (error == 0) continue;
    add_scaled(at_outputs, moves_[i].hidden, error);
    const auto at_move = backward_through_top(moves_[i], error);
    add_scaled(at_biases, at_move);
    for (const policy::Input input : choice.features.of_move(i))
      add_scaled(gradient().move_weights[input], at_move);
  }
  add_scaled(gradient().move_rating_weights, at_biases, position_.rating);

  Row<Network::position_width> at_hidden{};
  backward_through(position_.hidden, network().to_move_biases, at_biases, gradient().to_move_biases,
                   at_hidden);
  backward_through(position_.hidden, network().to_move_outputs, at_outputs,
                   gradient().to_move_outputs, at_hidden);
  add_scaled(gradient().rating_weights, at_hidden, position_.rating);
  for (const policy::Input input : choice.features.of_position())
    add_scaled(gradient().position_weights[input], at_hidden);
}

Row<PolicyModel::Network::move_width> PolicyModel::backward_through_top(
    const Network::MoveLayers& move, float error) {
  add_scaled(gradient().top_outputs, move.top, error);
  const auto at_top = where_active(move.top, network().top_outputs, error);
  add_scaled(gradient().top_biases, at_top);
  auto at_hidden = where_active(move.hidden, position_.move_outputs, error);
  backward_through(move.hidden, network().top_weights, at_top, gradient().top_weights, at_hidden);
  return at_hidden;
}

}  // namespace ajeeb::train
