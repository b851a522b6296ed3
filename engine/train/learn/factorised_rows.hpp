// Feature factorisation: in training, an input's row of weights is the sum of its own row and of
// rows that it shares with similar inputs. They then learn from each other, so less data is needed.
#pragma once

#include <functional>

#include "engine/train/learn/tile_row.hpp"

namespace ajeeb::train {

/// Says which rows are shared.
struct Factorisation {
  /// For each way in which rows can be alike, the shared row that each row uses.
  std::vector<std::vector<std::uint16_t>> ways;
  std::size_t shared_rows = 0;

  /// A piece on a square shares a row with that piece on that rank, and one with it on that file.
  [[nodiscard]] static Factorisation of_squares(std::size_t inputs);
  /// A threat input shares a row with its subject and each one of its facts. It has two rows,
  /// which are the mover's and the opponent's.
  [[nodiscard]] static Factorisation of_threats();
};

/// Holds back the rows that are not shared.
struct Regularisation {
  float rate;  ///< Their share of the learning rate.
  float decay;
};

/// One tile's part of the weights for some inputs.
struct FactorisedRows {
  FactorisedRows(Factorisation how, float greatest);

  [[nodiscard]] TileRow row(std::size_t index) const {
    return sum_for(index).clamped(-greatest_weight, greatest_weight);
  }
  /// Brings `rows` up to date.
  void add_up();
  /// Moves against `gradients`, and clears them.
  void step(float rate, Regularisation of_own_rows);
  /// Sets the weights, which must be zero before.
  void assign(const std::function<TileRow(std::size_t index)>& row_of);

  Factorisation factorisation;
  float greatest_weight;
  Parameters own;
  Parameters shared;
  std::vector<TileRow> rows;
  std::vector<TileRow> gradients;

 private:
  [[nodiscard]] TileRow sum_for(std::size_t index) const {
    TileRow sum = TileRow::at(own.values, index);
    for (const auto& way : factorisation.ways) sum += TileRow::at(shared.values, way[index]);
    return sum;
  }
};

}  // namespace ajeeb::train
