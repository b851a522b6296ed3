#pragma once

#include "engine/chess/notation.hpp"
#include "engine/players/opponents.hpp"
#include "engine/search/searcher.hpp"

namespace ajeeb::test {

/// One search by a fresh opponent.
struct Query {
  std::string_view evaluator = "standard";
  search::Limits limits;
  search::SearchOptions options{.seed = 1};
  search::Listener listener;
  const hidden::View* view = nullptr;

  [[nodiscard]] std::vector<search::Line> on(const chess::Game& game) const {
    const search::Control control;
    search::TranspositionTable table(1);
    return search::opponent_named(evaluator).make()->search(
        {game, limits, control, listener, table, options, view});
  }
};

inline std::string first_move(const search::Line& line) {
  return to_uci(line.moves.front(), chess::Castling::orthodox);
}

}  // namespace ajeeb::test
