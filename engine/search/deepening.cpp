#include "engine/search/deepening.hpp"

#include <algorithm>

namespace ajeeb::search {
namespace {

/// Moves `lines[index]` up past those that it beats.
void promote(std::vector<Line>& lines, std::size_t index) {
  for (; index > 0 && lines[index].score > lines[index - 1].score; --index) {
    std::swap(lines[index], lines[index - 1]);
  }
}

/// One iteration, which leaves the `wanted` best lines first, with exact scores. If it is cut short
/// it still counts, provided that the earlier best lines were all searched again.
bool rank_moves(std::vector<Line>& ranking, std::size_t wanted, int depth, Meter& meter,
                const RootMoveSearch& search_move) {
  std::vector<Line> lines = ranking;
  std::size_t done = 0;
  for (; done < lines.size(); ++done) {
    const chess::Move move = lines[done].moves.front();
    const Score alpha = done < wanted ? -infinite_score : lines[wanted - 1].score;
    meter.begin_root_move(move, done + 1);
    const std::uint64_t nodes_before = meter.own_nodes();
    Line line = search_move({move, static_cast<int>(done), depth, alpha, lines[done].score});
    line.effort = lines[done].effort + meter.own_nodes() - nodes_before;
    if (meter.expired()) break;
    if (line.score <= alpha) line.score = -infinite_score;
    lines[done] = std::move(line);
    promote(lines, done);
  }
  if (done < wanted) return false;
  ranking = std::move(lines);
  return true;
}

int last_depth(const Limits& limits) {
  const int for_mate = limits.mate ? 2 * *limits.mate - 1 : max_depth;
  return std::clamp(std::min(limits.depth.value_or(max_depth), for_mate), 1, max_depth);
}

bool needs_no_more(const Brief& brief, const std::vector<Line>& ranking) {
  const Score best = ranking.front().score;
  if (brief.limits.mate && is_win(best) && moves_to_mate(best) <= brief.limits.mate) return true;
  return ranking.size() == 1 && brief.limits.clock && !brief.control.held();
}

}  // namespace

std::vector<Line> deepen(const Brief& brief, const std::vector<chess::Move>& moves, Meter& meter,
                         const std::function<Score(chess::Move)>& first_guess,
                         const RootMoveSearch& search_move) {
  std::vector<Line> ranking;
  for (const chess::Move move : moves) {
    ranking.push_back({first_guess(move), {move}});
    promote(ranking, ranking.size() - 1);
  }

  const std::size_t wanted = std::min(brief.limits.lines, ranking.size());
  std::vector<Line> best;
  Confidence confidence;
  for (int depth = 1; depth <= last_depth(brief.limits); ++depth) {
    meter.begin_iteration(depth);
    const bool ranked = rank_moves(ranking, wanted, depth, meter, search_move);

    Progress progress = meter.progress();
    if (!ranked) progress.depth = std::max(depth - 1, 1);
    if (!best.empty()) {
      confidence.stable_iterations = best.front().moves.front() == ranking.front().moves.front()
                                         ? confidence.stable_iterations + 1
                                         : 0;
      confidence.score_lost = best.front().score - ranking.front().score;
    }
    confidence.percent_on_best =
        static_cast<int>(100 * ranking.front().effort / (meter.own_nodes() + 1));
    best.assign(ranking.begin(), ranking.begin() + static_cast<std::ptrdiff_t>(wanted));
    brief.listener.on_lines(progress, best);
    if (!meter.has_time_for_iteration(confidence) || needs_no_more(brief, ranking)) break;
  }
  return best;
}

}  // namespace ajeeb::search
