// The NNUE (efficiently updatable neural network): 768 inputs for each side's perspective and each
// king bucket, the threat inputs, one hidden layer for each perspective, and one output.
// docs/developers/training-formats.md has the file format.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/eval/evaluator.hpp"
#include "engine/eval/nnue/kernels.hpp"
#include "engine/eval/nnue/threat_inputs.hpp"

namespace ajeeb::eval {

/// Turns the men on the board into inputs, as one side sees them: that side is White, and its king
/// is on the right half of the board.
struct Perspective {
  chess::Color side;
  std::size_t flip;
  std::size_t first_input;  ///< Of the king's bucket.

  [[nodiscard]] std::size_t input_for(chess::Piece piece, chess::Square square) const {
    return first_input + (static_cast<std::size_t>(piece) ^ static_cast<std::size_t>(side)) * 64 +
           (static_cast<std::size_t>(square) ^ flip);
  }
  bool operator==(const Perspective&) const = default;
};

struct NetworkShape {
  static constexpr std::size_t inputs_in_a_bucket = 768;
  static constexpr std::size_t width_step = 32;
  static constexpr std::size_t greatest_width = 1024;
  static constexpr std::size_t most_king_buckets = 32;
  /// The number of men on the board, in steps of eight, selects the output weights.
  static constexpr std::size_t output_buckets = 4;

  std::size_t width = 128;
  /// For each square of the files e to h, rank by rank.
  std::array<std::uint8_t, most_king_buckets> king_bucket_of{};
  bool has_threat_inputs = true;  ///< Networks of versions 1 and 2 have none.

  [[nodiscard]] std::size_t king_buckets() const {
    return *std::max_element(king_bucket_of.begin(), king_bucket_of.end()) + std::size_t{1};
  }
  [[nodiscard]] std::size_t inputs() const { return inputs_in_a_bucket * king_buckets(); }

  [[nodiscard]] Perspective perspective(chess::Color side, chess::Square king) const {
    const std::size_t flip =
        (side == chess::Color::black ? 56U : 0U) | (file_of(king) < 4 ? 7U : 0U);
    const std::size_t seen = static_cast<std::size_t>(king) ^ flip;
    return {side, flip, inputs_in_a_bucket * king_bucket_of[seen / 8 * 4 + seen % 4]};
  }

  static std::size_t output_bucket_for(int men) { return static_cast<std::size_t>(men - 1) / 8; }

  bool operator==(const NetworkShape&) const = default;
};

class Network {
 public:
  using Vector = kernels::Vector;

  /// Quantisation: the integers that stand for 1 in the hidden layer (QA) and in the output weights
  /// (QB).
  static constexpr int hidden_unit = 255;
  static constexpr int output_unit = 64;
  /// These keep every product and sum within its integer.
  static constexpr int greatest_weight = 500;
  static constexpr int greatest_threat_weight = 127;
  static constexpr int greatest_output_weight = 127;
  /// An output of 1 is this many centipawns.
  static constexpr int scale = 220;

  /// `numbers` are the weights and biases in the order of the file. Throws InputError.
  Network(const NetworkShape& shape, std::span<const std::int16_t> numbers);

  /// Throws InputError.
  [[nodiscard]] static std::shared_ptr<const Network> parse(std::string_view bytes);
  [[nodiscard]] static std::shared_ptr<const Network> load(const std::string& file);
  [[nodiscard]] static const std::shared_ptr<const Network>& built_in();
  [[nodiscard]] std::string to_bytes() const;
  /// As the constructor takes them.
  [[nodiscard]] std::vector<std::int16_t> numbers() const;

  [[nodiscard]] const NetworkShape& shape() const { return shape_; }
  /// The length of a row of weights, or of one perspective's hidden layer.
  [[nodiscard]] std::size_t row_vectors() const { return shape_.width / kernels::lanes; }
  [[nodiscard]] const Vector* weights(std::size_t input) const { return row(input); }
  [[nodiscard]] const Vector* biases() const { return row(bias_row_); }
  /// The mover's row, and then the opponent's.
  [[nodiscard]] const Vector* output_weights(std::size_t bucket) const {
    return row(bias_row_ + 1 + 2 * bucket);
  }
  [[nodiscard]] int output_bias(std::size_t bucket) const { return output_biases_[bucket]; }
  /// For each threat input: the mover's row, and then the opponent's.
  [[nodiscard]] std::span<const kernels::Bytes> threat_weights() const { return threat_rows_; }

  /// The output for the side to move, from its accumulator and the opponent's.
  [[nodiscard]] Score output(const chess::Position& position, const Vector* mover,
                             const Vector* opponent) const;

 private:
  static_assert((32 + 1) * greatest_weight +
                    int{ThreatInputs::most_active} * greatest_threat_weight <
                1 << 15);
  static_assert(hidden_unit * greatest_output_weight < 1 << 15);
  static_assert(NetworkShape::greatest_width / 4 * hidden_unit * hidden_unit *
                    greatest_output_weight <
                1U << 31);

  [[nodiscard]] const Vector* row(std::size_t index) const {
    return rows_.data() + index * row_vectors();
  }

  NetworkShape shape_;
  std::size_t bias_row_;
  std::vector<Vector> rows_;  ///< In the order of the file.
  std::vector<kernels::Bytes> threat_rows_;
  std::array<std::int16_t, NetworkShape::output_buckets> output_biases_{};
};

}  // namespace ajeeb::eval
