#include "engine/search/lazy_smp.hpp"

namespace ajeeb::search {
namespace {

struct StopAtExit {
  ~StopAtExit() { control.stop(); }
  Control& control;
};

}  // namespace

std::vector<Line> search_lazy_smp(const SearchContext& context, const ThreadSearch& search_thread,
                                  const system::HelperThreads::Allocate& allocate) {
  const Limits& limits = context.limits;
  SharedCounters counters;
  Control helper_control;
  const Limits helper_limits{
      .mate = limits.mate, .root_moves = limits.root_moves, .tablebase_men = limits.tablebase_men};
  const auto help = [&](std::size_t helper) {
    search_thread({helper_limits, helper_control, {}, context.table, context.options}, counters,
                  helper);
  };
  const system::HelperThreads helpers(context.options.threads, help, allocate);
  const StopAtExit stop_helpers{helper_control};
  if (!helpers.shortfall().empty()) context.listener.on_message(helpers.shortfall());
  return search_thread(context, counters, 0);
}

}  // namespace ajeeb::search
