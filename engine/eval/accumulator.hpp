#pragma once

#include "engine/eval/network.hpp"

namespace ajeeb::eval {

/// A network's hidden layer for one position, from each side's view.
class Accumulator {
 public:
  Accumulator(const Network& network, const chess::Position& position);
  /// For the position one move after `before`, whose accumulator is `earlier`.
  Accumulator(const Network& network, const Accumulator& earlier, const chess::Position& before,
              const chess::Position& after);

  /// The network's output, for the side to move.
  [[nodiscard]] Score output(const Network& network, const chess::Position& position) const;

  bool operator==(const Accumulator&) const = default;

 private:
  void refresh(const Network& network, const chess::Position& position, chess::Color viewer);

  chess::ByColor<Network::Row> views_;
};

}  // namespace ajeeb::eval
