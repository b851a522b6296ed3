#include "engine/eval/nnue/accumulator.hpp"

#include "engine/eval/nnue/kernels.hpp"

namespace ajeeb::eval {
namespace {

void move_man(Network::Row& __restrict sum, const Network::Row& earlier, const Network::Row& from,
              const Network::Row& to) {
  for (std::size_t i = 0; i < Network::width; ++i)
    sum[i] = static_cast<std::int16_t>(earlier[i] - from[i] + to[i]);
}

template <int Sign>
void accumulate(Network::Row& __restrict sum, const Network::Row& row) {
  for (std::size_t i = 0; i < Network::width; ++i)
    sum[i] = static_cast<std::int16_t>(sum[i] + Sign * row[i]);
}

const Network::Row& row_for(const Network& network, const chess::Position& position,
                            chess::Color perspective, chess::Square square) {
  return network.weights[Network::input_for(perspective, position.board().king[perspective],
                                            position.piece_on(square), square)];
}

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): both views are set.

Accumulator::Accumulator(const Network& network, const chess::Position& position) {
  for (const chess::Color perspective : chess::colors) refresh(network, position, perspective);
}

Accumulator::Accumulator(const Network& network, const Accumulator& earlier,
                         const chess::Position& before, const chess::Position& after) {
  const chess::Board& was = before.board();
  const chess::Board& is = after.board();
  // In Chess960, castling can leave a rook where the king stood.
  const chess::Bitboard changed = (was.men[chess::Color::white] ^ is.men[chess::Color::white]) |
                                  (was.men[chess::Color::black] ^ is.men[chess::Color::black]) |
                                  (was.straight ^ is.straight);
  const chess::Bitboard left = changed & was.occupied();
  const chess::Bitboard entered = changed & is.occupied();
  for (const chess::Color perspective : chess::colors) {
    if ((file_of(was.king[perspective]) < 4) != (file_of(is.king[perspective]) < 4)) {
      refresh(network, after, perspective);
      continue;
    }
    Network::Row& sum = perspectives_[perspective];
    move_man(sum, earlier.perspectives_[perspective],
             row_for(network, before, perspective, left.first()),
             row_for(network, after, perspective, entered.first()));
    for (const chess::Square square : left ^ chess::Bitboard(left.first()))
      accumulate<-1>(sum, row_for(network, before, perspective, square));
    for (const chess::Square square : entered ^ chess::Bitboard(entered.first()))
      accumulate<1>(sum, row_for(network, after, perspective, square));
  }
}

// NOLINTEND(cppcoreguidelines-pro-type-member-init)

void Accumulator::refresh(const Network& network, const chess::Position& position,
                          chess::Color perspective) {
  Network::Row sum = network.biases;
  for (const chess::Square square : position.board().occupied())
    accumulate<1>(sum, row_for(network, position, perspective, square));
  perspectives_[perspective] = sum;
}

Score Accumulator::output(const Network& network, const chess::Position& position) const {
  constexpr std::int64_t unit = Network::hidden_unit;
  constexpr std::int64_t largest = 10'000;
  const chess::Color us = position.side_to_move();
  const Network::OutputBucket& bucket =
      network.outputs[Network::bucket_for(position.board().occupied().count())];
  const std::int64_t sum = bucket.bias * unit + kernels::native(perspectives_[us], bucket.mover) +
                           kernels::native(perspectives_[~us], bucket.opponent);
  return static_cast<Score>(
      std::clamp(sum * Network::scale / (unit * unit * Network::output_unit), -largest, largest));
}

}  // namespace ajeeb::eval
