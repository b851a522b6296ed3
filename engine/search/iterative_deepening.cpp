#include "engine/search/iterative_deepening.hpp"

#include <algorithm>

namespace ajeeb::search {
namespace {

Score score_to_beat(const Line& challenger, const Line& holder, const Limits& limits) {
  return limits.tie_break.score_to_beat(challenger.moves.front(), holder.moves.front(),
                                        holder.score);
}

/// Moves `lines[index]` up past those that it beats.
void promote(std::vector<Line>& lines, std::size_t index, const Limits& limits) {
  for (; index > 0 && lines[index].score > score_to_beat(lines[index], lines[index - 1], limits);
       --index) {
    std::swap(lines[index], lines[index - 1]);
  }
}

/// Bounds are reported only in a search that is long enough for a person to be waiting.
constexpr Milliseconds first_bound_report{2000};

/// Runs one iteration, which puts the `wanted` best lines first, with exact scores. An interrupted
/// iteration still counts if it searched all the earlier best lines again, and a move that had
/// failed high by then is ranked by its lower bound.
bool rank_moves(const SearchContext& context, std::vector<Line>& ranking, std::size_t wanted,
                SearchLimiter& limiter, const RootMoveSearch& search_move) {
  std::vector<Line> lines = ranking;
  std::size_t done = 0;
  const std::function<void(Score, Bound)> on_bound = [&](Score score, Bound bound) {
    if (wanted == 1 && !is_decisive(score) && limiter.elapsed() >= first_bound_report)
      context.listener.on_bound(limiter.progress(), {score, {lines[done].moves.front()}, 0, bound});
  };
  for (; done < lines.size() && !limiter.expired(); ++done) {
    const chess::Move move = lines[done].moves.front();
    const Score alpha = done < wanted
                            ? -infinite_score
                            : score_to_beat(lines[done], lines[wanted - 1], context.limits);
    limiter.begin_root_move(move, done + 1);
    const std::uint64_t nodes_before = limiter.own_nodes();
    Line line = search_move(
        {move, static_cast<int>(done), limiter.depth(), alpha, lines[done].score, on_bound});
    line.effort = lines[done].effort + limiter.own_nodes() - nodes_before;
    // The earlier line of one of the best moves says more than a bound does.
    if (limiter.expired() && (line.bound != Bound::lower || done < wanted)) break;
    // A mate stays proven, even if the pruning of a deeper iteration hides it.
    if (is_win(lines[done].score) && line.score < lines[done].score)
      line = {lines[done].score, lines[done].moves, line.effort};
    if (line.score <= alpha) line.score = -infinite_score;
    lines[done] = std::move(line);
    promote(lines, done, context.limits);
  }
  if (done < wanted) return false;
  ranking = std::move(lines);
  return true;
}

int last_depth(const Limits& limits) {
  const int for_mate = limits.mate ? 2 * *limits.mate - 1 : max_depth;
  return std::clamp(std::min(limits.depth.value_or(max_depth), for_mate), 1, max_depth);
}

bool can_stop_early(const SearchContext& context, const std::vector<Line>& ranking,
                    std::size_t wanted) {
  const Score last = ranking[wanted - 1].score;
  if (context.limits.mate && is_win(last) && moves_to_mate(last) <= context.limits.mate)
    return true;
  return ranking.size() == 1 && context.limits.clock && !context.control.held();
}

}  // namespace

std::vector<Line> deepen(const SearchContext& context, const std::vector<chess::Move>& moves,
                         SearchLimiter& limiter,
                         const std::function<Score(chess::Move)>& first_guess,
                         const RootMoveSearch& search_move) {
  std::vector<Line> ranking;
  for (const chess::Move move : moves) {
    ranking.push_back({first_guess(move), {move}});
    promote(ranking, ranking.size() - 1, context.limits);
  }

  const std::size_t wanted = std::min(context.limits.lines, ranking.size());
  std::vector<Line> best;
  BestMoveStability stability;
  for (int depth = 1; depth <= last_depth(context.limits); ++depth) {
    limiter.begin_iteration(depth);
    const bool ranked = rank_moves(context, ranking, wanted, limiter, search_move);

    Progress progress = limiter.progress();
    if (!ranked) progress.depth = std::max(depth - 1, 1);
    if (!best.empty()) {
      stability.stable_iterations = best.front().moves.front() == ranking.front().moves.front()
                                        ? stability.stable_iterations + 1
                                        : 0;
      stability.score_lost = best.front().score - ranking.front().score;
    }
    stability.percent_on_best =
        static_cast<int>(100 * ranking.front().effort / (limiter.own_nodes() + 1));
    best.assign(ranking.begin(), ranking.begin() + static_cast<std::ptrdiff_t>(wanted));
    context.listener.on_lines(progress, best);
    if (!limiter.has_time_for_iteration(stability) || can_stop_early(context, ranking, wanted))
      break;
  }
  return best;
}

}  // namespace ajeeb::search
