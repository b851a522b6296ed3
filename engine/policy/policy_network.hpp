// The network that says how likely a person of some rating is to play each move.
// docs/developers/training.md describes it.
#pragma once

#include <memory>
#include <string>

#include "engine/policy/features.hpp"

namespace ajeeb::policy {

template <std::size_t Width>
using Row = std::array<float, Width>;

template <std::size_t Width>
void add_scaled(Row<Width>& __restrict sum, const Row<Width>& __restrict row, float factor = 1) {
  // Otherwise GCC merges this with the caller's loop, and uses no vectors.
#pragma GCC unroll 128
  for (std::size_t i = 0; i < Width; ++i) sum[i] += factor * row[i];
}

/// The places of a row's positive values. Most are zero, and listing the others first saves a
/// branch that cannot be predicted.
template <std::size_t Width>
class ActiveValues {
 public:
  explicit ActiveValues(const Row<Width>& row) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < Width; ++i) {
      places_[count] = static_cast<std::uint16_t>(i);
      count += row[i] > 0 ? 1U : 0U;
    }
    count_ = count;
  }

  [[nodiscard]] const std::uint16_t* begin() const { return places_.data(); }
  [[nodiscard]] const std::uint16_t* end() const { return places_.data() + count_; }

 private:
  std::array<std::uint16_t, Width> places_{};
  std::size_t count_ = 0;
};

/// All its members are floats, so that the trainer and the file can treat it as one list.
struct PolicyNetwork {
  static constexpr std::size_t position_width = 128;
  static constexpr std::size_t move_width = 64;
  static constexpr std::size_t top_width = 32;

  /// The layers that all the moves of a position share.
  struct PositionLayers {
    float rating;  ///< As the input has it.
    Row<position_width> hidden;
    Row<move_width> move_biases;
    Row<move_width> move_outputs;
  };
  struct MoveLayers {
    Row<move_width> hidden;
    Row<top_width> top;
    float logit;
  };

  [[nodiscard]] static const PolicyNetwork& built_in();
  /// Throws InputError.
  [[nodiscard]] static std::unique_ptr<PolicyNetwork> from_bytes(std::string_view bytes);
  [[nodiscard]] std::string to_bytes() const;

  /// The logarithm of each move's chance, plus a constant.
  [[nodiscard]] std::vector<float> logits(const Features& features, int rating) const;
  [[nodiscard]] PositionLayers evaluate(std::span<const Input> position, int rating) const;
  [[nodiscard]] MoveLayers evaluate(std::span<const Input> move,
                                    const PositionLayers& position) const;

  std::array<Row<position_width>, of_position::count> position_weights;
  Row<position_width> rating_weights;
  std::array<Row<move_width>, position_width> to_move_biases;
  std::array<Row<move_width>, position_width> to_move_outputs;
  std::array<Row<move_width>, of_move::count> move_weights;
  Row<move_width> move_rating_weights;
  std::array<Row<top_width>, move_width> top_weights;
  Row<top_width> top_biases;
  Row<top_width> top_outputs;
};

inline constexpr std::size_t weight_count = sizeof(PolicyNetwork) / sizeof(float);

[[nodiscard]] inline std::span<float> weights_of(PolicyNetwork& network) {
  return {reinterpret_cast<float*>(&network), weight_count};
}

}  // namespace ajeeb::policy
