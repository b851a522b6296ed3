#include "engine/players/checkers_players.hpp"

#include "engine/checkers/notation.hpp"
#include "engine/players/checkers_search.hpp"
#include "engine/players/minimax.hpp"
#include "engine/players/playout_runner.hpp"
#include "engine/players/random_mover.hpp"
#include "engine/players/skill_level.hpp"

namespace ajeeb::search {
namespace {

using checkers::Game;

eval::CheckersEvaluator standard_evaluator(const SearchContext& context) {
  const auto& network = context.options.checkers_network;
  return eval::CheckersEvaluator(network ? *network : eval::CheckersNetwork::built_in());
}

std::vector<Line> search_standard(const Game& game, const SearchContext& main_context) {
  const eval::CheckersEvaluator evaluator = standard_evaluator(main_context);
  const ThreadSearch search_thread = [&](const SearchContext& context, SharedCounters& counters,
                                         std::size_t /*thread*/) {
    SearchLimiter limiter(context, &counters);
    CheckersSearch tree(game, evaluator, context.table, limiter);
    return deepen(
        context, context.root_moves(game), limiter,
        [&](chess::Move move) { return -evaluator.evaluate(game.position().after(move)); },
        [&](const RootMove& move) { return tree.search_root_move(move); });
  };
  main_context.table.begin_search();
  return main_context.options.limits_strength
             ? search_at_skill_level(main_context, main_context.seed(game), search_thread)
             : search_lazy_smp(main_context, search_thread);
}

/// Checkers as a GameTree, where a man counts 100 and a king 200.
class MaterialTree {
 public:
  using State = checkers::Position;
  using Move = chess::Move;

  MaterialTree(const Game& game, SearchLimiter& limiter) : key_history_(game), limiter_(limiter) {}

  std::optional<Score> terminal_score(const State& position, int ply) {
    if (limiter_.expired()) return draw_score;
    limiter_.count_node(ply);
    if (key_history_.enter(position, position.key(), ply)) return draw_score;
    return position.legal_moves().empty() ? std::optional(mated_at(ply)) : std::nullopt;
  }
  static Score evaluate(const State& position) {
    const auto worth = [&](chess::Bitboard pieces) {
      return pieces.count() + (pieces & position.kings).count();
    };
    return 100 * (worth(position.own()) - worth(position.enemy()));
  }
  static chess::MoveList moves(const State& position) { return position.legal_moves(); }
  static State after(const State& position, Move move) { return position.after(move); }

 private:
  CheckersKeyHistory key_history_;
  SearchLimiter& limiter_;
};

/// Searches by plain minimax. Most moves tie, so it picks one of the best at random.
std::vector<Line> search_material(const Game& game, const SearchContext& main_context) {
  const checkers::Position& root = game.position();
  const ThreadSearch search_thread = [&](const SearchContext& context, SharedCounters& counters,
                                         std::size_t /*thread*/) {
    SearchLimiter limiter(context, &counters);
    MaterialTree tree(game, limiter);
    Minimax minimax(tree, Pruning::alpha_beta);
    return deepen(
        context, context.root_moves(game), limiter,
        [&](chess::Move move) { return -MaterialTree::evaluate(root.after(move)); },
        [&](const RootMove& request) {
          const auto [score, line] = minimax.search_move(root, request.move, request.depth);
          return Line{score, line};
        });
  };
  Limits limits = main_context.limits;
  limits.lines = chess::MoveList::capacity;
  constexpr int classic_depth = 3;
  if (main_context.options.limits_strength)
    limits.depth = std::min(limits.depth.value_or(classic_depth), classic_depth);
  return search_and_choose(main_context, limits, search_thread, [&](std::vector<Line>& lines) {
    chess::Rng(main_context.seed(game)).shuffle(lines);
    std::stable_sort(lines.begin(), lines.end(),
                     [](const Line& a, const Line& b) { return a.score > b.score; });
  });
}

PlayoutRoot checkers_playout_root(const Game& game, const SearchContext& context) {
  const checkers::Position& root = game.position();
  const chess::Color us = root.side_to_move;
  const auto play = [&root, us](chess::Move move, int playouts, int plies, chess::Rng& rng) {
    Losses losses;
    while (losses.playouts < playouts) {
      checkers::Position end = root.after(move);
      int played = 0;
      for (; played < plies; ++played) {
        const chess::MoveList moves = end.legal_moves();
        if (moves.empty()) {
          end.pieces[end.side_to_move] = {};  // The loser counts as having lost every piece.
          break;
        }
        end = end.after(moves[rng.below(moves.size())]);
      }
      const auto lost = [&](chess::Color side) {
        return root.pieces[side].count() - end.pieces[side].count();
      };
      losses.add({1, lost(~us), lost(us), static_cast<std::uint64_t>(1 + played)});
    }
    return losses;
  };
  return {us,
          context.root_moves(game),
          context.seed(game),
          [&root](chess::Move move) { return root.after(move).legal_moves().empty(); },
          play,
          [&root](chess::Move move) { return to_text(root, move); }};
}

}  // namespace

const CheckersPlayer checkers_standard = {
    search_standard, [](const Game& game, const SearchContext& context) {
      return standard_evaluator(context).explain(game.position());
    }};

const CheckersPlayer checkers_material = {
    search_material, [](const Game& game, const SearchContext&) {
      const Score score = MaterialTree::evaluate(game.position());
      return eval::Terms{{"material", eval::for_side(game.position().side_to_move, score)}};
    }};

const CheckersPlayer checkers_rollout = {
    [](const Game& game, const SearchContext& context) {
      return rank_by_playouts(checkers_playout_root(game, context), context);
    },
    [](const Game& game, const SearchContext& context) {
      return explain_playouts(checkers_playout_root(game, context), context);
    }};

const CheckersPlayer checkers_random = {choose_at_random<Game>,
                                        [](const Game&, const SearchContext&) {
                                          return eval::Terms{{"no opinion", 0}};
                                        }};

}  // namespace ajeeb::search
