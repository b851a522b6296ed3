// The NNUE (efficiently updatable neural network): 768 inputs for each side's perspective, one
// hidden layer whose weights both perspectives share, and one output. docs/training.md has the file
// format.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

struct Network {
  static constexpr std::size_t inputs = 768;
  static constexpr std::size_t width = 128;
  /// The number of men on the board, in steps of eight, selects the output weights.
  static constexpr std::size_t output_buckets = 4;

  /// Quantisation: the integers that stand for 1 in the hidden layer (QA) and in the output weights
  /// (QB).
  static constexpr int hidden_unit = 255;
  static constexpr int output_unit = 64;
  /// Keeps every product and sum within its integer.
  static constexpr int greatest_weight = 500;
  static constexpr int greatest_output_weight = 127;
  /// An output of 1 is this many centipawns, and means winning odds of e to 1.
  static constexpr int scale = 220;

  struct alignas(64) Row : std::array<std::int16_t, width> {};

  struct OutputBucket {
    Row mover;
    Row opponent;
    std::int16_t bias;  ///< In hidden_unit * output_unit.
  };

  /// Each side sees itself as White, with its king on the right half of the board.
  static std::size_t input_for(chess::Color perspective, chess::Square king, chess::Piece piece,
                               chess::Square square) {
    const std::size_t flip =
        (perspective == chess::Color::black ? 56U : 0U) | (file_of(king) < 4 ? 7U : 0U);
    return (static_cast<std::size_t>(piece) ^ static_cast<std::size_t>(perspective)) * 64 +
           (static_cast<std::size_t>(square) ^ flip);
  }

  static std::size_t bucket_for(int men) { return static_cast<std::size_t>(men - 1) / 8; }

  /// Throws InputError.
  [[nodiscard]] static std::shared_ptr<const Network> parse(std::string_view bytes);
  [[nodiscard]] static std::shared_ptr<const Network> load(const std::string& file);
  [[nodiscard]] static const std::shared_ptr<const Network>& built_in();
  [[nodiscard]] std::string to_bytes() const;

  std::array<Row, inputs> weights;
  Row biases;
  std::array<OutputBucket, output_buckets> outputs;
};

}  // namespace ajeeb::eval
