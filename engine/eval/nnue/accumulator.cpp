#include "engine/eval/nnue/accumulator.hpp"

namespace ajeeb::eval {

using Vector = Network::Vector;

AccumulatorStack::AccumulatorStack(const Network& network, const chess::Position& root,
                                   int greatest_ply)
    : network_(network),
      entries_(static_cast<std::size_t>(greatest_ply) + 1),
      rows_(std::make_unique_for_overwrite<Vector[]>(2 * entries_.size() * network.row_vectors())) {
  entry_at(0) = {&root, root.key()};
  for (const chess::Color side : chess::colors) refresh(0, side);
}

Score AccumulatorStack::evaluate(int ply) {
  int computed = ply;
  while (entry_at(computed).computed_for != entry_at(computed).position->key()) --computed;
  while (computed < ply) update(++computed);

  const chess::Position& position = *entry_at(ply).position;
  return network_.output(position, row_at(ply, position.side_to_move()),
                         row_at(ply, ~position.side_to_move()));
}

void AccumulatorStack::update(int ply) {
  const chess::Position& before = *entry_at(ply - 1).position;
  const chess::Position& after = *entry_at(ply).position;
  entry_at(ply).computed_for = after.key();

  const chess::Board& was = before.board();
  const chess::Board& is = after.board();
  // In Chess960, castling can leave a rook where the king stood.
  const chess::Bitboard changed = (was.men[chess::Color::white] ^ is.men[chess::Color::white]) |
                                  (was.men[chess::Color::black] ^ is.men[chess::Color::black]) |
                                  (was.straight ^ is.straight);
  const chess::Bitboard left = changed & was.occupied();
  const chess::Bitboard entered = changed & is.occupied();
  const std::size_t vectors = network_.row_vectors();

  for (const chess::Color side : chess::colors) {
    const Perspective view = network_.shape().perspective(side, is.king[side]);
    // Castling is rare enough to need no case of its own.
    if (entered.several() || (was.king[side] != is.king[side] &&
                              view != network_.shape().perspective(side, was.king[side]))) {
      refresh(ply, side);
      continue;
    }
    Vector* const sum = row_at(ply, side);
    const Vector* const earlier = row_at(ply - 1, side);
    if (changed.empty()) {
      std::copy_n(earlier, vectors, sum);
      continue;
    }
    const auto row = [&](const chess::Position& position, chess::Square square) {
      return network_.weights(view.input_for(position.piece_on(square), square));
    };
    const Vector* const added = row(after, entered.first());
    const Vector* const removed = row(before, left.first());
    if (left.several()) {
      const Vector* const also_removed = row(before, left.last());
      for (std::size_t i = 0; i < vectors; ++i)
        sum[i] = earlier[i] + added[i] - removed[i] - also_removed[i];
    } else {
      for (std::size_t i = 0; i < vectors; ++i) sum[i] = earlier[i] + added[i] - removed[i];
    }
  }
}

void AccumulatorStack::refresh(int ply, chess::Color side) {
  const chess::Position& position = *entry_at(ply).position;
  const Perspective view = network_.shape().perspective(side, position.board().king[side]);
  const std::size_t vectors = network_.row_vectors();
  Vector* const sum = row_at(ply, side);
  std::copy_n(network_.biases(), vectors, sum);
  for (const chess::Square square : position.board().occupied()) {
    const Vector* const row = network_.weights(view.input_for(position.piece_on(square), square));
    for (std::size_t i = 0; i < vectors; ++i) sum[i] += row[i];
  }
}

}  // namespace ajeeb::eval
