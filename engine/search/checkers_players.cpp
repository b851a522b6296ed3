#include "engine/search/checkers_players.hpp"

#include "engine/checkers/notation.hpp"
#include "engine/search/checkers_tree.hpp"
#include "engine/search/minimax.hpp"
#include "engine/search/random_mover.hpp"
#include "engine/search/solo.hpp"
#include "engine/search/trials.hpp"

namespace ajeeb::search {
namespace {

using checkers::Game;

eval::CheckersStandard standard_evaluator(const Brief& brief) {
  const auto& network = brief.character.checkers_network;
  return eval::CheckersStandard(network ? *network : eval::CheckersNetwork::built_in());
}

std::vector<Line> search_standard(const Game& game, const Brief& whole) {
  const eval::CheckersStandard evaluator = standard_evaluator(whole);
  const Solo solo = [&](const Brief& brief, Tally& tally, std::size_t /*thread*/) {
    Meter meter(brief, &tally);
    CheckersTree tree(game, evaluator, brief.table, meter);
    return deepen(
        brief, brief.root_moves(game), meter,
        [&](chess::Move move) { return -evaluator.evaluate(game.position().after(move)); },
        [&](const RootMove& move) { return tree.search_root_move(move); });
  };
  whole.table.begin_search();
  return whole.character.limits_strength ? search_weakly(whole, whole.seed(game), solo)
                                         : search_together(whole, solo);
}

/// Checkers as a GameTree, where a man counts 100 and a king 200.
class MaterialTree {
 public:
  using State = checkers::Position;
  using Move = chess::Move;

  MaterialTree(const Game& game, Meter& meter) : path_(game), meter_(meter) {}

  std::optional<Score> verdict(const State& position, int ply) {
    if (meter_.expired()) return draw_score;
    meter_.count_node(ply);
    if (path_.enter(position, position.key(), ply)) return draw_score;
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
  CheckersPath path_;
  Meter& meter_;
};

/// Textbook minimax. Most moves tie, and it draws lots among the best.
std::vector<Line> search_material(const Game& game, const Brief& whole) {
  const checkers::Position& root = game.position();
  const Solo solo = [&](const Brief& brief, Tally& tally, std::size_t /*thread*/) {
    Meter meter(brief, &tally);
    MaterialTree tree(game, meter);
    Minimax minimax(tree, Pruning::alpha_beta);
    return deepen(
        brief, brief.root_moves(game), meter,
        [&](chess::Move move) { return -MaterialTree::evaluate(root.after(move)); },
        [&](const RootMove& request) {
          const auto [score, line] = minimax.search_move(root, request.move, request.depth);
          return Line{score, line};
        });
  };
  Limits limits = whole.limits;
  limits.lines = chess::MoveList::capacity;
  constexpr int classic_depth = 3;
  if (whole.character.limits_strength)
    limits.depth = std::min(limits.depth.value_or(classic_depth), classic_depth);
  return search_and_choose(whole, limits, solo, [&](std::vector<Line>& lines) {
    chess::Dice(whole.seed(game)).shuffle(lines);
    std::stable_sort(lines.begin(), lines.end(),
                     [](const Line& a, const Line& b) { return a.score > b.score; });
  });
}

Playground checkers_playground(const Game& game, const Brief& brief) {
  const checkers::Position& root = game.position();
  const chess::Color us = root.side_to_move;
  const auto play = [&root, us](chess::Move move, int playouts, int plies, chess::Dice& dice) {
    Losses losses;
    while (losses.playouts < playouts) {
      checkers::Position end = root.after(move);
      int played = 0;
      for (; played < plies; ++played) {
        const chess::MoveList moves = end.legal_moves();
        if (moves.empty()) {
          end.pieces[end.side_to_move] = {};  // Whoever has lost the game has lost them all.
          break;
        }
        end = end.after(moves[dice.below(moves.size())]);
      }
      const auto lost = [&](chess::Color side) {
        return root.pieces[side].count() - end.pieces[side].count();
      };
      losses.add({1, lost(~us), lost(us), static_cast<std::uint64_t>(1 + played)});
    }
    return losses;
  };
  return {us,
          brief.root_moves(game),
          brief.seed(game),
          [&root](chess::Move move) { return root.after(move).legal_moves().empty(); },
          play,
          [&root](chess::Move move) { return to_text(root, move); }};
}

}  // namespace

const CheckersPlayer checkers_standard = {
    search_standard, [](const Game& game, const Brief& brief) {
      return standard_evaluator(brief).explain(game.position());
    }};

const CheckersPlayer checkers_material = {
    search_material, [](const Game& game, const Brief&) {
      const Score score = MaterialTree::evaluate(game.position());
      return eval::Terms{{"material", eval::for_side(game.position().side_to_move, score)}};
    }};

const CheckersPlayer checkers_rollout = {
    [](const Game& game, const Brief& brief) {
      return rank_by_playouts(checkers_playground(game, brief), brief);
    },
    [](const Game& game, const Brief& brief) {
      return explain_playouts(checkers_playground(game, brief), brief);
    }};

const CheckersPlayer checkers_random = {choose_at_random<Game>, [](const Game&, const Brief&) {
                                          return eval::Terms{{"no opinion", 0}};
                                        }};

}  // namespace ajeeb::search
