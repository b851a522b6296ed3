#pragma once

#include "engine/eval/nnue/network.hpp"

namespace ajeeb::eval {

/// The NNUE accumulators for one line of play. An accumulator is the hidden layer from each side's
/// perspective. Updates are lazy: one is computed only when it or a later one is evaluated.
class AccumulatorStack {
 public:
  /// It keeps a reference to the network, and to each position that it is given.
  AccumulatorStack(const Network& network, const chess::Position& root, int greatest_ply);

  /// `position` follows the one at the ply before, by a move or a null move.
  void enter(const chess::Position& position, int ply) { entry_at(ply).position = &position; }
  /// The network's output for the position last entered at `ply`, for its side to move.
  [[nodiscard]] Score evaluate(int ply);

  /// The hidden layer, once that ply has been evaluated.
  [[nodiscard]] std::span<const Network::Vector> hidden(int ply, chess::Color side) {
    return {row_at(ply, side), network_.row_vectors()};
  }

 private:
  struct Entry {
    const chess::Position* position = nullptr;
    chess::Key computed_for = 0;
  };

  Entry& entry_at(int ply) { return entries_[static_cast<std::size_t>(ply)]; }
  Network::Vector* row_at(int ply, chess::Color side) {
    return &rows_[(2 * static_cast<std::size_t>(ply) + static_cast<std::size_t>(side)) *
                  network_.row_vectors()];
  }
  void update(int ply);
  void refresh(int ply, chess::Color side);

  const Network& network_;
  std::vector<Entry> entries_;
  std::unique_ptr<Network::Vector[]> rows_;
};

/// The network's output, for the side to move, computed from scratch.
[[nodiscard]] inline Score evaluate_fresh(const Network& network, const chess::Position& position) {
  return AccumulatorStack(network, position, 0).evaluate(0);
}

}  // namespace ajeeb::eval
