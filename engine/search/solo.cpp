#include "engine/search/solo.hpp"

#include "engine/search/handicap.hpp"

namespace ajeeb::search {
namespace {

struct StopAtExit {
  ~StopAtExit() { control.stop(); }
  Control& control;
};

}  // namespace

std::vector<Line> search_together(const Brief& brief, const Solo& solo,
                                  const system::HelperThreads::Equip& equip) {
  const Limits& limits = brief.limits;
  Tally tally;
  Control dismissal;
  const Limits helper_limits{
      .mate = limits.mate, .root_moves = limits.root_moves, .tablebases = limits.tablebases};
  const auto help = [&](std::size_t helper) {
    solo({helper_limits, dismissal, {}, brief.table, brief.character}, tally, helper);
  };
  const system::HelperThreads helpers(brief.character.threads, help, equip);
  const StopAtExit dismiss{dismissal};
  if (!helpers.shortfall().empty()) brief.listener.on_remark(helpers.shortfall());
  return solo(brief, tally, 0);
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
