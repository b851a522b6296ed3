#include "engine/search/solo.hpp"

#include <thread>

#include "engine/search/handicap.hpp"

namespace ajeeb::search {

std::vector<Line> search_together(const Brief& brief, const Solo& solo) {
  const Limits& limits = brief.limits;
  Tally tally;
  Control dismissal;
  const Limits helper_limits{
      .mate = limits.mate, .root_moves = limits.root_moves, .tablebases = limits.tablebases};
  std::vector<std::jthread> helpers;
  for (std::size_t i = 1; i < static_cast<std::size_t>(brief.character.threads); ++i)
    helpers.emplace_back([&, i] {
      solo({helper_limits, dismissal, {}, brief.table, brief.character}, tally, i);
    });
  std::vector<Line> lines = solo(brief, tally, 0);
  dismissal.stop();
  return lines;
}

std::vector<Line> search_and_choose(const Brief& brief, const Limits& limits, const Solo& solo,
                                    const std::function<void(std::vector<Line>&)>& choose) {
  Progress progress;
  Listener listener;
  listener.on_lines = [&](const Progress& latest, const auto& /*lines*/) { progress = latest; };
  Tally tally;
  std::vector<Line> lines =
      solo({limits, brief.control, listener, brief.table, brief.character}, tally, 0);
  choose(lines);
  lines.resize(std::min(lines.size(), brief.limits.lines));
  brief.listener.on_lines(progress, lines);
  return lines;
}

std::vector<Line> search_weakly(const Brief& brief, std::uint64_t seed, const Solo& solo) {
  const Handicap handicap(brief.character.elo);
  return search_and_choose(brief, handicap.restrict(brief.limits), solo,
                           [&](std::vector<Line>& lines) { handicap.choose(lines, seed); });
}

}  // namespace ajeeb::search
