#include <fmt/core.h>

#include "engine/eval/piece_square.hpp"
#include "engine/players/minimax.hpp"
#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/match.hpp"

namespace ajeeb::benchmark {
namespace {

using search::Score;

/// Hidden-value chess under attacker-falls, for a cheat who sees every value.
struct OpenTree {
  using State = hidden::Field;
  using Move = chess::Move;

  static std::optional<Score> terminal_score(const State& field, int ply) {
    if (field.king_is_exposed()) return search::mate_at(ply);
    if (!field.position().legal_moves().empty()) return std::nullopt;
    return field.position().in_check() ? search::mated_at(ply) : search::draw_score;
  }
  static Score evaluate(const State& field) {
    return eval::PieceSquare::evaluate(field.position());
  }
  static chess::MoveList moves(const State& field) { return field.position().legal_moves(); }
  [[nodiscard]] State after(const State& field, Move move) const {
    return field.fails(move, deal) ? field.after_fall(move) : field.after(move);
  }

  const hidden::Values& deal;
};

enum class Baseline : bool { sees_all, ignores_values };

/// The hidden-value engine's points. A game and the next share a deal, with the sides swapped.
double play_hidden_game(int number, Baseline baseline, const search::Limits& limits) {
  const chess::Position start = chess::Position::initial();
  const chess::Color us = number % 2 == 0 ? chess::Color::white : chess::Color::black;
  chess::Rng rng(static_cast<std::uint64_t>(number / 2));
  const hidden::Values deal = hidden::deal(start, rng);
  hidden::View view(start, hidden::FailedCapture::attacker_falls, us, deal);
  const hidden::Game& game = view.game();

  Player ours("hidden-value", limits, {});
  Player orthodox("standard", limits, {});
  OpenTree tree{deal};
  const auto choose = [&] {
    if (game.position().side_to_move() == us) return ours.choose(game.orthodox(), {}, &view);
    if (baseline == Baseline::ignores_values) return orthodox.choose(game.orthodox());
    return search::Minimax(tree, search::Pruning::alpha_beta).search(game.field(), 2).line.front();
  };
  while (true) {
    if (const auto result = game.result()) {
      if (!result->winner) return 0.5;
      return result->winner == us ? 1 : 0;
    }
    const chess::Move move = choose();
    view.observe(move, game.field().fails(move, deal));
  }
}

}  // namespace

void hidden_values() {
  const int games = setting("AJEEB_GAMES", 200);
  const search::Limits limits{.move_time = search::Milliseconds(setting("AJEEB_MOVETIME", 100))};
  for (const auto& [baseline, name] :
       {std::pair(Baseline::sees_all, "a depth-2 minimax that sees all values"),
        std::pair(Baseline::ignores_values, "standard, playing as if every capture succeeded")}) {
    const Estimate score = average_over(games, [&, baseline = baseline](int game) {
      return play_hidden_game(game, baseline, limits);
    });
    fmt::print("hidden: {:.1f}% ± {:.1f} of {} games at {} ms a move against {}\n",
               100 * score.mean, 100 * score.error, games,
               limits.move_time.value_or(search::Milliseconds()).count(), name);
  }
}

}  // namespace ajeeb::benchmark
