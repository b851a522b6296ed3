#pragma once

#include <memory>

#include "engine/checkers/position.hpp"
#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

/// The checkers network, whose output is added to a material count. Its inputs are the pieces from
/// the mover's perspective, and it has one hidden layer with squared clipped ReLU (SCReLU).
/// docs/developers/training-formats.md has the file format.
struct CheckersNetwork {
  static constexpr std::size_t inputs = 128;
  static constexpr std::size_t width = 128;
  static constexpr std::size_t output_buckets = 6;
  static constexpr int hidden_unit = 255;
  static constexpr int output_unit = 32;
  static constexpr int greatest_weight = 1000;
  static constexpr int greatest_output_weight = 127;
  /// A score of this size means winning odds of e to 1.
  static constexpr int scale = 50;

  using Row = std::array<std::int16_t, width>;

  /// Calls `visit(input)` for each piece.
  template <class Visit>
  static void for_each_input(const checkers::Position& position, Visit visit) {
    const int turn = position.side_to_move == chess::Color::white ? 0 : 63;
    std::size_t first = 0;
    for (const chess::Bitboard side : {position.own(), position.enemy()}) {
      for (const chess::Bitboard kind : {side & ~position.kings, side & position.kings}) {
        for (const chess::Square square : kind)
          visit(first + static_cast<std::size_t>(static_cast<int>(square) ^ turn) / 2);
        first += 32;
      }
    }
  }
  static std::size_t bucket_for(const checkers::Position& position) {
    return static_cast<std::size_t>(std::max(position.occupied().count() - 1, 0) / 4);
  }
  /// The material count for the side to move. A lead counts for more as pieces are traded.
  [[nodiscard]] static Score material(const checkers::Position& position);

  [[nodiscard]] static const CheckersNetwork& built_in();
  /// Throws InputError.
  [[nodiscard]] static std::shared_ptr<const CheckersNetwork> from_bytes(std::string_view bytes);
  [[nodiscard]] std::string to_bytes() const;

  [[nodiscard]] Score correction(const checkers::Position& position) const;

  alignas(64) std::array<Row, inputs> weights{};
  Row biases{};
  std::array<Row, output_buckets> outputs{};
};

}  // namespace ajeeb::eval
