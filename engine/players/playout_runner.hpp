// Ranks the moves of any game by the men that each side loses in random playouts.
#pragma once

#include "engine/search/context.hpp"

namespace ajeeb::search {

/// Sums over playouts. They are whole numbers, so the order in which threads add them does not
/// matter.
struct Losses {
  std::int64_t playouts = 0;
  std::int64_t enemy = 0;
  std::int64_t own = 0;
  std::uint64_t plies = 0;

  void add(const Losses& more) {
    playouts += more.playouts;
    enemy += more.enemy;
    own += more.own;
    plies += more.plies;
  }
  [[nodiscard]] double mean(std::int64_t sum) const {
    return static_cast<double>(sum) / static_cast<double>(playouts);
  }
};

/// What a game supplies so that its root moves can be ranked by playouts.
struct PlayoutRoot {
  chess::Color mover;
  std::vector<chess::Move> moves;
  std::uint64_t seed;
  std::function<bool(chess::Move)> wins;  ///< Whether the move wins at once.
  /// Runs `playouts` playouts after the move, each of at most `plies` plies.
  std::function<Losses(chess::Move, int playouts, int plies, chess::Rng&)> play_out;
  std::function<std::string(chess::Move)> name;
};

[[nodiscard]] std::vector<Line> rank_by_playouts(const PlayoutRoot& root,
                                                 const SearchContext& context);
[[nodiscard]] eval::Terms explain_playouts(const PlayoutRoot& root, const SearchContext& context);

}  // namespace ajeeb::search
