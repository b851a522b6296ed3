#include "bridge/players/search_watchdog.hpp"

namespace ajeeb::players {
namespace {

constexpr std::chrono::seconds overtime{5};
constexpr std::chrono::seconds time_to_obey_stop{10};

constexpr std::chrono::seconds checking_period{10};
constexpr std::chrono::seconds longest_silence{60};
constexpr std::chrono::minutes longest_stall{10};

}  // namespace

void SearchWatchdog::start(std::optional<platform::Milliseconds> move_time) {
  on_progress();
  if (!move_time) return check_later();
  timer_.start(*move_time + overtime, [this] { demand_move("has not moved in its time"); });
}

void SearchWatchdog::check_later() {
  timer_.start(checking_period, [this] { check(); });
}

void SearchWatchdog::check() {
  silent_for_ += checking_period;
  stalled_for_ += checking_period;
  if (silent_for_ >= longest_silence) return demand_move("has fallen silent in its search");
  if (stalled_for_ >= longest_stall) return demand_move("makes no progress in its search");
  check_later();
  callbacks_.send("isready");
}

void SearchWatchdog::demand_move(const std::string& complaint) {
  timer_.start(time_to_obey_stop, [this, complaint] {
    callbacks_.on_hung("the engine " + complaint + ", and does not answer 'stop'");
  });
  callbacks_.send("stop");
}

}  // namespace ajeeb::players
