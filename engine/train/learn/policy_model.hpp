#pragma once

#include "engine/policy/policy_network.hpp"
#include "engine/train/learn/gradient_descent.hpp"

namespace ajeeb::train {

/// A position, and the move that a person chose in it.
struct Choice {
  policy::Features features;
  std::size_t played;
  int rating;
};

struct PolicyLoss {
  double cross_entropy = 0;
  std::uint64_t named = 0;  ///< How often the likeliest move was the one played.
  std::uint64_t choices = 0;
};

/// A policy that is being trained.
class PolicyModel {
 public:
  explicit PolicyModel(std::uint64_t seed);

  /// Takes one optimiser step, and adds the batch's loss before it to `loss`.
  void learn(std::span<const Choice> batch, float rate_scale, PolicyLoss& loss);
  [[nodiscard]] PolicyLoss loss(std::span<const Choice> choices);

  [[nodiscard]] Parameters& parameters() { return parameters_; }
  [[nodiscard]] std::string to_file() { return network().to_bytes(); }

 private:
  using Network = policy::PolicyNetwork;

  Network& network() { return *reinterpret_cast<Network*>(parameters_.values.data()); }
  Network& gradient() { return *reinterpret_cast<Network*>(parameters_.gradient.data()); }

  /// Leaves its results in the members below.
  void forward(const Choice& choice, PolicyLoss& loss);
  void backward(const Choice& choice);
  /// Returns the gradient at the move's first layer.
  policy::Row<Network::move_width> backward_through_top(const Network::MoveLayers& move,
                                                        float error);

  Parameters parameters_{policy::weight_count};
  Network::PositionLayers position_{};
  std::vector<Network::MoveLayers> moves_;
  std::vector<float> chances_;
};

}  // namespace ajeeb::train
