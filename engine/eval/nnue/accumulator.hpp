#pragma once

#include "engine/eval/nnue/network.hpp"

namespace ajeeb::eval {

/// The NNUE accumulator: the hidden layer for one position, from each side's perspective.
class Accumulator {
 public:
  Accumulator(const Network& network, const chess::Position& position);
  /// Updates incrementally. `earlier` is the accumulator of `before`, and `after` is one move
  /// later.
  Accumulator(const Network& network, const Accumulator& earlier, const chess::Position& before,
              const chess::Position& after);

  /// The network's output, for the side to move.
  [[nodiscard]] Score output(const Network& network, const chess::Position& position) const;

  bool operator==(const Accumulator&) const = default;

 private:
  void refresh(const Network& network, const chess::Position& position, chess::Color perspective);

  chess::ByColor<Network::Row> perspectives_;
};

}  // namespace ajeeb::eval
