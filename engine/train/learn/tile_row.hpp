#pragma once

#include <bit>
#include <cstring>

#include "engine/eval/nnue/network.hpp"
#include "engine/train/learn/gradient_descent.hpp"

namespace ajeeb::train {

/// The NNUE trainer cuts the hidden layer into tiles of this many neurons.
inline constexpr std::size_t tile_width = eval::NetworkShape::width_step;

using Floats = float __attribute__((vector_size(eval::kernels::vector_bytes)));
inline constexpr std::size_t vectors_in_a_row = tile_width * sizeof(float) / sizeof(Floats);

/// A number for each neuron of a tile, held as SIMD vectors.
struct TileRow {
  std::array<Floats, vectors_in_a_row> vectors;

  using Numbers = std::array<float, tile_width>;
  static TileRow at(const std::vector<float>& numbers, std::size_t row) {
    TileRow loaded{};
    std::memcpy(&loaded, &numbers[row * tile_width], sizeof loaded);
    return loaded;
  }
  void add_to(std::vector<float>& numbers, std::size_t row) const {
    add_row<tile_width>(&numbers[row * tile_width], std::bit_cast<Numbers>(*this).data());
  }

  TileRow& operator+=(const TileRow& other) {
    for (std::size_t i = 0; i < vectors_in_a_row; ++i) vectors[i] += other.vectors[i];
    return *this;
  }

  [[nodiscard]] TileRow times(float factor) const {
    TileRow result = *this;
    for (Floats& part : result.vectors) part *= factor;
    return result;
  }
  [[nodiscard]] TileRow less(const TileRow& other) const { return other.times(-1) += *this; }

  [[nodiscard]] TileRow clamped(float least, float most) const {
    TileRow result = *this;
    for (Floats& part : result.vectors) {
      part = part > least ? part : Floats{} + least;
      part = part < most ? part : Floats{} + most;
    }
    return result;
  }
};

}  // namespace ajeeb::train
