#include <iomanip>
#include <iostream>

#include "engine/chess/fen.hpp"
#include "engine/cli/arguments.hpp"
#include "engine/cli/commands.hpp"
#include "engine/eval/material.hpp"
#include "engine/players/minimax_player.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::cli {

int run_pruning(std::span<const std::string> words) {
  const Arguments arguments(words, {}, {"--fen"});
  if (!arguments.operand()) throw UsageError("pruning needs a depth");
  const int depth = parse_depth(*arguments.operand(), 0, search::max_depth);
  const chess::Game game(
      chess::parse_fen(arguments.value("--fen").value_or(std::string(chess::initial_fen))));

  const auto count_calls = [&](const char* name, search::Pruning pruning) {
    search::ChessTree tree(game, eval::Material());
    search::Minimax minimax(tree, pruning);
    const search::Score score = minimax.search(game.position(), depth).score;
    std::cout << name << ": " << minimax.calls() << " calls, score " << score << std::endl;
    return static_cast<double>(minimax.calls());
  };
  const double without = count_calls("minimax", search::Pruning::none);
  const double with = count_calls("alpha-beta", search::Pruning::alpha_beta);
  std::cout << "ratio: " << std::fixed << std::setprecision(1) << without / with << '\n';
  return exit_done;
}

}  // namespace ajeeb::cli
