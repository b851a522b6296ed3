#include "engine/policy/policy_network.hpp"

#include <cmath>
#include <cstring>

#include "engine/eval/nnue/embed.hpp"
#include "engine/eval/nnue/network_file.hpp"

AJEEB_EMBED(policy, AJEEB_POLICY_FILE)

namespace ajeeb::policy {
namespace {

/// A weight is stored in 16 bits, in which this stands for 1.
constexpr float stored_unit = 2048;

eval::NetworkFormat policy_format() {
  return {"policy", std::to_string(weight_count), weight_count * sizeof(std::int16_t)};
}

template <std::size_t Width>
Row<Width> rectified(Row<Width> row) {
  for (float& value : row) value = std::max(value, 0.F);
  return row;
}

template <std::size_t From, std::size_t To>
Row<To> multiply(const Row<From>& values, const std::array<Row<To>, From>& weights, Row<To> sum) {
  for (const std::size_t i : ActiveValues<From>(values)) add_scaled(sum, weights[i], values[i]);
  return sum;
}

/// Sums in eight lanes, which a compiler may do at once without changing the result.
template <std::size_t Width>
float inner_product(const Row<Width>& one, const Row<Width>& other) {
  Row<8> lanes{};
  for (std::size_t i = 0; i < Width; i += lanes.size()) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane] += one[i + lane] * other[i + lane];
  }
  float sum = 0;
  for (const float lane : lanes) sum += lane;
  return sum;
}

}  // namespace

const PolicyNetwork& PolicyNetwork::built_in() {
  static const auto network = from_bytes(embedded_policy());
  return *network;
}

std::unique_ptr<PolicyNetwork> PolicyNetwork::from_bytes(std::string_view bytes) {
  std::vector<std::int16_t> stored(weight_count);
  std::memcpy(stored.data(), policy_format().unwrap(bytes).data(), policy_format().number_bytes);
  auto network = std::make_unique_for_overwrite<PolicyNetwork>();
  std::ranges::transform(stored, weights_of(*network).begin(), [](std::int16_t weight) {
    return static_cast<float>(weight) / stored_unit;
  });
  return network;
}

std::string PolicyNetwork::to_bytes() const {
  std::vector<std::int16_t> stored;
  stored.reserve(weight_count);
  for (const float weight : std::span(reinterpret_cast<const float*>(this), weight_count))
    stored.push_back(
        static_cast<std::int16_t>(std::clamp(std::lround(weight * stored_unit), -32767L, 32767L)));
  return policy_format().wrap(
      {reinterpret_cast<const char*>(stored.data()), policy_format().number_bytes});
}

std::vector<float> PolicyNetwork::logits(const Features& features, int rating) const {
  const PositionLayers position = evaluate(features.of_position(), rating);
  std::vector<float> all;
  all.reserve(features.moves());
  for (std::size_t i = 0; i < features.moves(); ++i)
    all.push_back(evaluate(features.of_move(i), position).logit);
  return all;
}

PolicyNetwork::PositionLayers PolicyNetwork::evaluate(std::span<const Input> position,
                                                      int rating) const {
  // Too few games lie outside these ratings to say how people play there.
  const float centred = static_cast<float>(std::clamp(rating, 800, 2400) - 1600) / 400;
  Row<position_width> sum{};
  add_scaled(sum, rating_weights, centred);
  for (const Input input : position) add_scaled(sum, position_weights[input]);
  const Row<position_width> hidden = rectified(sum);
  Row<move_width> biases{};
  add_scaled(biases, move_rating_weights, centred);
  return {centred, hidden, multiply(hidden, to_move_biases, biases),
          multiply(hidden, to_move_outputs, {})};
}

PolicyNetwork::MoveLayers PolicyNetwork::evaluate(std::span<const Input> move,
                                                  const PositionLayers& position) const {
  Row<move_width> sum = position.move_biases;
  for (const Input input : move) add_scaled(sum, move_weights[input]);
  const Row<move_width> hidden = rectified(sum);
  const Row<top_width> top = rectified(multiply(hidden, top_weights, top_biases));
  return {hidden, top,
          inner_product(hidden, position.move_outputs) + inner_product(top, top_outputs)};
}

}  // namespace ajeeb::policy
