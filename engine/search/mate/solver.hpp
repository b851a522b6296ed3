#pragma once

#include <span>
#include <vector>

#include "engine/search/limiter.hpp"
#include "engine/search/mate/proof_table.hpp"
#include "engine/search/searcher.hpp"

namespace ajeeb::search::mate {

/// Proves or disproves a forced mate, by an AND/OR search with iterative widening. The defender
/// tries every move. The attacker tries only the lines whose moves fit a budget, where a move costs
/// more the more freedom it leaves. So a long, forcing mate is found early, and a failure that no
/// budget has cut short is a disproof.
class Solver {
 public:
  /// No longer mate is looked for.
  static constexpr int most_moves = 250;

  struct Answer {
    /// A mate, against the longest defence that the proof holds. It is empty if none was found.
    std::vector<chess::Move> line;
    bool is_disproof = false;
  };

  /// No search may be for more than `moves` moves.
  Solver(const ChessSearchContext& context, int moves, SearchLimiter& limiter);

  /// Looks for a mate within `moves` moves, for about `nodes` nodes. A call with the same number of
  /// moves as the last continues its work.
  [[nodiscard]] Answer search(int moves, std::uint64_t nodes);

  /// Whether repetition or the fifty-move rule might end a line of this length from the root.
  [[nodiscard]] bool risks_draw(int plies) const;

 private:
  /// A mate's length, or else which limits may have hidden one.
  struct Result {
    int mate_in = 0;
    bool lacked_budget = false;
    bool lacked_moves = false;
  };
  /// What the attacker has left.
  struct Allowance {
    int moves;
    int budget;
  };
  struct Candidate {
    chess::Move move;
    int cost;
  };
  /// Raises the budget so that each iteration takes two to four times the nodes of the last.
  struct Widening {
    int budget = 32;
    int step = 8;
    std::uint64_t last_nodes = 1;

    void widen(std::uint64_t nodes);
  };

  Result attack_root(Allowance left, chess::Move& best);
  Result attack(const chess::Position& position, Allowance left);
  Result try_attacks(const chess::Position& position, std::span<const chess::Move> moves,
                     Allowance left, chess::Move& best);
  Result defend(const chess::Position& position, Allowance left);
  Result try_defences(const chess::Position& position, Allowance left, chess::Move& best);
  void list_defences(const chess::Position& position, chess::Move except);

  std::vector<chess::Move> line_after(chess::Move first, int moves);
  int trace(const chess::Position& position, chess::Move move, int moves,
            std::vector<chess::Move>& line);
  int prove_again(const chess::Position& position, int moves);

  [[nodiscard]] bool is_drawn(const chess::Position& position) const;
  [[nodiscard]] chess::Key key_of(const chess::Position& position) const;
  [[nodiscard]] bool interrupted() const;
  [[nodiscard]] static std::optional<Result> recall(const ProofEntry& entry, Allowance left);
  Result remember(ProofEntry entry, Allowance left, Result result);
  std::int16_t& history_of(const chess::Position& position, chess::Move move);

  const chess::Position root_;
  const std::vector<chess::Move> root_moves_;
  /// The positions that have occurred twice in the game, so that a third time is a draw.
  std::vector<chess::Key> repeated_;
  const bool fifty_moves_in_reach_;
  SearchLimiter& limiter_;
  ProofTable table_;
  chess::ByPiece<chess::BySquare<std::int16_t>> history_{};
  /// The moves of every node on the current line, kept here so that long lines need little stack.
  std::vector<Candidate> candidates_;

  int moves_ = 0;
  Widening widening_;
  std::uint64_t iteration_nodes_ = 0;
  std::uint64_t last_node_ = 0;
};

}  // namespace ajeeb::search::mate
