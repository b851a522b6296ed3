#include <cstdio>
#include <map>
#include <string>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"
#include "tests/benchmarks/benchmarks.hpp"

int main(int argc, char** argv) {
  using namespace ajeeb;
  return exit_status_of("scripts/bench", [&] {
    const std::map<std::string, void (*)()> benchmarks = {
        {"bridge", benchmark::bridge},
        {"perft", benchmark::perft},
        {"rollout", benchmark::rollout},
        {"guards", benchmark::guards},
        {"ties", benchmark::ties},
        {"hidden", benchmark::hidden_values},
        {"strength", benchmark::strength},
        {"levels", benchmark::levels},
        {"move-matching", benchmark::move_matching},
        {"habits", benchmark::habits},
        {"conversion", benchmark::conversion},
        {"textbook-endings", benchmark::textbook_endings},
        {"threads", benchmark::threads},
        {"tactics", benchmark::tactics},
        {"mates", benchmark::mates},
        {"arm", benchmark::arm},
        {"faults", benchmark::faults},
        {"robots", benchmark::robots},
        {"stop", benchmark::stop},
        {"camera", benchmark::camera},
        {"recordings", benchmark::recordings},
        {"side-views", benchmark::side_views},
        {"careless", benchmark::careless},
        {"interfaces", benchmark::all_interfaces},
        {"reviews", benchmark::reviews},
        {"daemon", benchmark::daemon},
        {"pages", benchmark::pages},
        {"checkers-perft", benchmark::checkers_perft},
        {"checkers", benchmark::checkers_matches},
        {"checkers-levels", benchmark::checkers_levels},
        {"checkers-endings", benchmark::checkers_endings}};
    std::vector<std::string> names(argv + 1, argv + argc);
    if (names.empty()) names = {"bridge", "pages", "perft", "rollout", "threads"};
    for (const std::string& name : names) {
      if (!benchmarks.contains(name))
        throw UsageError("there is no benchmark " + text::quote(name));
    }
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    for (const std::string& name : names) benchmarks.at(name)();
    return exit_done;
  });
}
