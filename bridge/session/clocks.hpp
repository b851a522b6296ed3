#pragma once

#include <boost/describe.hpp>
#include <optional>
#include <string>

#include "bridge/games/layout.hpp"
#include "bridge/platform/scheduler.hpp"

namespace ajeeb::session {

/// A time control, in seconds. If `initial` is 0, the game has no clocks.
struct TimeControl {
  int initial = 0;
  int increment = 0;

  /// Reads minutes and seconds as in "10+5", "0.5+2" or "10", or "none". Throws InputError.
  [[nodiscard]] static TimeControl parse(std::string_view text);
  /// The form that `parse` reads.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_timed() const { return initial > 0; }
  bool operator==(const TimeControl&) const = default;
};
BOOST_DESCRIBE_STRUCT(TimeControl, (), (initial, increment))

/// What a pair of clocks showed at some moment. Times are in milliseconds.
struct ClockTimes {
  chess::ByColor<std::int64_t> left{};
  std::int64_t increment = 0;
  std::optional<games::Side> running;
  platform::Timestamp read_at = 0;

  [[nodiscard]] ClockTimes at(platform::Timestamp time) const;
  bool operator==(const ClockTimes&) const = default;
};
BOOST_DESCRIBE_STRUCT(ClockTimes, (), (left, increment, running, read_at))

/// A player is told when their time falls to each of these.
inline constexpr std::array<std::int64_t, 2> low_times = {60'000, 10'000};

/// For example, "4:05" or "1:30:00".
[[nodiscard]] std::string clock_text(std::int64_t milliseconds);

/// A chess clock with an increment.
class Clocks {
 public:
  /// `on_alarm` is called when the running clock reaches one of `low_times`, and at zero.
  Clocks(platform::Scheduler& scheduler, std::function<void()> on_alarm)
      : scheduler_(scheduler), alarm_(scheduler), on_alarm_(std::move(on_alarm)) {}

  /// Sets both clocks as of now. An empty `times` means that the game has no clocks.
  void set(const std::optional<ClockTimes>& times);
  /// Runs that side's clock. An empty `side` stops both.
  void run(std::optional<games::Side> side);
  /// Adds `count` increments. A negative count takes them back, but leaves at least a second.
  void add_increments(games::Side side, int count);
  /// Gives a minute to a side that has run out of time, so that it can play on.
  void restore_expired_time();

  /// The times when the clocks were last started, stopped or pressed, or gave an alarm.
  [[nodiscard]] const std::optional<ClockTimes>& times() const { return times_; }
  /// The times right now, with neither clock running.
  [[nodiscard]] std::optional<ClockTimes> to_save() const;
  [[nodiscard]] bool has_run_out() const;

 private:
  /// Brings `times_` up to date, and sets the alarm.
  void read();

  platform::Scheduler& scheduler_;
  platform::Timer alarm_;
  std::function<void()> on_alarm_;
  std::optional<ClockTimes> times_;
};

}  // namespace ajeeb::session
