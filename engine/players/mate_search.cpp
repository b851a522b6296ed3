#include "engine/players/mate_search.hpp"

#include "engine/eval/kbnk.hpp"
#include "engine/players/nnue_player.hpp"
#include "engine/search/mate/solver.hpp"

namespace ajeeb::search {
namespace {

constexpr std::uint64_t first_turn_nodes = 4000;
/// A mate that is not the shortest is not worth giving, if so little work would show that.
constexpr std::uint64_t least_nodes_for_shortening = 100'000;

class MateSearch {
 public:
  explicit MateSearch(const ChessSearchContext& context)
      : context_(context),
        wanted_(std::min(*context.limits.mate, (context.limits.depth.value_or(9999) + 1) / 2)),
        moves_(std::min(wanted_, mate::Solver::most_moves)),
        limiter_(context.common()),
        solver_(context, moves_, limiter_) {}

  Line run() {
    if (look_up_ending()) return best_;
    for (std::uint64_t nodes = first_turn_nodes;; nodes += nodes / 2) {
      search_as_in_a_game(nodes / 2);
      if (has_mate() || !limiter_.has_time_for_iteration()) break;
      if (solve(moves_, nodes)) {
        const bool tried_all =
            context_.root_moves().size() == context_.game.position().legal_moves().size();
        context_.listener.on_message("there is no forced checkmate in " + std::to_string(moves_) +
                                     (tried_all ? "" : " that begins with one of those moves"));
        break;
      }
      if (has_mate() || !limiter_.has_time_for_iteration()) break;
    }
    if (has_mate()) shorten();
    report();
    return best_;
  }

 private:
  [[nodiscard]] bool has_mate() const {
    return is_win(best_.score) && moves_to_mate(best_.score) <= wanted_;
  }

  /// Returns whether the mate is known from the solution of bishop and knight.
  bool look_up_ending() {
    const chess::Position& root = context_.game.position();
    if (!eval::has_kbnk(root)) return false;
    const Milliseconds allowed = plan_time(context_.limits).hard / 2;
    std::vector<chess::Move> line = eval::kbnk_mating_line(root, context_.root_moves(), [&] {
      return !context_.control.stopped() && context_.control.time_charged() < allowed;
    });
    const auto plies = static_cast<int>(line.size());
    if (plies == 0 || plies > 2 * wanted_ || solver_.risks_draw(plies)) return false;
    limiter_.begin_iteration(plies);
    accept({mate_at(plies), std::move(line)});
    return true;
  }

  /// Each turn begins again at depth 1, and the TT soon brings it back to where the last one ended.
  void search_as_in_a_game(std::uint64_t nodes) {
    Limits limits = context_.limits;
    limits.mate.reset();
    limits.tablebase_men = 0;  // A win in the tablebases has no length.
    if (limits.nodes) nodes = std::min(nodes, *limits.nodes - limiter_.own_nodes());
    limits.nodes = nodes;
    SearchOptions options = context_.options;
    options.limits_strength = false;

    std::uint64_t counted = 0;
    const Listener listener{
        .on_lines =
            [&](const Progress& progress, const std::vector<Line>& lines) {
              limiter_.count_nodes(progress.nodes - std::exchange(counted, progress.nodes),
                                   progress.selective_depth);
              const Line& line = lines.front();
              const bool is_news = is_win(line.score) || is_win(best_.score)
                                       ? line.score > best_.score
                                       : progress.depth > limiter_.depth();
              limiter_.begin_iteration(std::max(progress.depth, limiter_.depth()));
              if (is_news) accept(line);
            },
        .on_message = best_.moves.empty() ? context_.listener.on_message : Listener().on_message};
    player_.search({context_.game, limits, context_.control, listener, context_.table, options});
  }

  /// Returns whether it is proven that there is no such mate.
  bool solve(int moves, std::uint64_t nodes) {
    mate::Solver::Answer answer = solver_.search(moves, nodes);
    if (!answer.line.empty())
      accept({mate_at(static_cast<int>(answer.line.size())), std::move(answer.line)});
    return answer.is_disproof;
  }

  /// Looks for a shorter mate, with as much work again as the first one took.
  void shorten() {
    const std::uint64_t last_node =
        limiter_.own_nodes() + std::max(limiter_.own_nodes(), least_nodes_for_shortening);
    for (Score before = draw_score; best_.score > before && limiter_.own_nodes() < last_node;) {
      before = best_.score;
      const int moves = moves_to_mate(before).value_or(0) - 1;
      if (moves > 0) solve(moves, last_node - limiter_.own_nodes());
    }
  }

  void accept(Line line) {
    best_ = std::move(line);
    limiter_.begin_root_move(best_.moves.front(), 1);
    report();
  }

  void report() const { context_.listener.on_lines(limiter_.progress(), {best_}); }

  const ChessSearchContext& context_;
  const int wanted_;
  const int moves_;
  SearchLimiter limiter_;
  mate::Solver solver_;
  NnuePlayer player_;
  Line best_;
};

}  // namespace

std::vector<Line> search_for_mate(const ChessSearchContext& context) {
  // The chosen opponent may have another evaluation, so neither may see the other's TT entries.
  context.table.clear();
  const Line best = MateSearch(context).run();
  context.table.clear();
  return {best};
}

}  // namespace ajeeb::search
