#pragma once

#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

inline constexpr chess::ByPieceType<Score> piece_values = {100, 300, 300, 500, 900, 0};

/// White's `piece_values` less Black's.
[[nodiscard]] Score material_balance(const chess::Position& position);

/// The textbook values, and a little for standing near the centre.
class Material {
 public:
  [[nodiscard]] static Score evaluate(const chess::Position& position);
  [[nodiscard]] static Terms explain(const chess::Position& position);

  /// 4 for each file and each rank from the edge, so at most 24. A king gets none.
  [[nodiscard]] static Score centre_bonus(chess::PieceType type, chess::Square square) {
    return type == chess::PieceType::king ? 0
                                          : 4 * (chess::edge_distance(file_of(square)) +
                                                 chess::edge_distance(rank_of(square)));
  }
};

}  // namespace ajeeb::eval
