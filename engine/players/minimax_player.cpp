#include "engine/players/minimax_player.hpp"

#include "engine/eval/material.hpp"
#include "engine/search/ordering/see.hpp"

namespace ajeeb::search {
namespace {

Score order_score(const chess::Position& position, chess::Move move) {
  using eval::Material;
  using eval::piece_values;
  const chess::Color us = position.side_to_move();
  const chess::PieceType mover = type_of(position.piece_on(move.from()));
  Score gain =
      Material::centre_bonus(mover, move.to()) - Material::centre_bonus(mover, move.from());
  gain += victim_value(position, move);
  if (move.kind() == chess::Move::Kind::promotion) gain += piece_values[move.promotion()];
  // A move to an attacked square ranks lower, the more the moving piece is worth.
  if (position.board().attackers(~us, move.to(), position.board().occupied()).any())
    gain -= piece_values[mover] / 10;
  return gain;
}

}  // namespace

std::vector<chess::Move> ordered_moves(const chess::Position& position) {
  std::vector<std::pair<Score, chess::Move>> ranked;
  for (const chess::Move move : position.legal_moves())
    ranked.emplace_back(order_score(position, move), move);
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<chess::Move> moves(ranked.size());
  std::transform(ranked.begin(), ranked.end(), moves.begin(),
                 [](const auto& entry) { return entry.second; });
  return moves;
}

}  // namespace ajeeb::search
