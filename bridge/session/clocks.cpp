#include "bridge/session/clocks.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::session {

TimeControl TimeControl::parse(std::string_view text) {
  constexpr int most_minutes = 180;
  constexpr int longest_increment = 180;
  if (text::lower(text::trim(text)) == "none") return {};
  const std::size_t plus = text.find('+');
  const std::string_view first = text::trim(text.substr(0, plus));
  double minutes = 0;
  const char* const end = first.data() + first.size();
  const bool is_number =
      std::from_chars(first.data(), end, minutes, std::chars_format::fixed).ptr == end;
  const std::int64_t increment =
      plus == std::string_view::npos
          ? 0
          : text::to_integer(text::trim(text.substr(plus + 1))).value_or(-1);
  const bool fits = minutes * 60 >= 0.5 && minutes <= most_minutes;
  if (!is_number || !fits || increment < 0 || increment > longest_increment)
    throw InputError(
        fmt::format("{} is not a time control. Give up to {} minutes and an increment of up to {} "
                    "seconds, as in 10+5",
                    text::quote(text), most_minutes, longest_increment));
  return {static_cast<int>(std::lround(minutes * 60)), static_cast<int>(increment)};
}

std::string TimeControl::text() const {
  return is_timed() ? fmt::format("{:g}+{}", initial / 60.0, increment) : "none";
}

ClockTimes ClockTimes::at(platform::Timestamp time) const {
  ClockTimes later = *this;
  later.read_at = time;
  if (running)
    later.left[*running] = std::max<std::int64_t>(left[*running] - (time - read_at) / 1000, 0);
  return later;
}

std::string clock_text(std::int64_t milliseconds) {
  const std::int64_t seconds = (milliseconds + 999) / 1000;
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void Clocks::set(const std::optional<ClockTimes>& times) {
  times_ = times;
  if (times_) times_->read_at = scheduler_.now();
  read();
}

void Clocks::run(std::optional<games::Side> side) {
  if (!times_ || times_->running == side) return;
  *times_ = times_->at(scheduler_.now());
  times_->running = side;
  read();
}

void Clocks::add_increments(games::Side side, int count) {
  run(std::nullopt);
  if (!times_) return;
  std::int64_t& left = times_->left[side];
  left = std::max(left + count * times_->increment, std::min<std::int64_t>(left, 1000));
}

void Clocks::restore_expired_time() {
  if (!times_) return;
  std::ranges::replace(times_->left.values, 0, low_times.front());
}

std::optional<ClockTimes> Clocks::to_save() const {
  if (!times_) return std::nullopt;
  return ClockTimes{times_->at(scheduler_.now()).left, times_->increment};
}

bool Clocks::has_run_out() const {
  return times_ && times_->running && times_->left[*times_->running] == 0;
}

void Clocks::read() {
  alarm_.cancel();
  if (!times_) return;
  *times_ = times_->at(scheduler_.now());
  if (!times_->running) return;
  const std::int64_t left = times_->left[*times_->running];
  const auto* const next = std::ranges::find_if(low_times, [&](auto low) { return low < left; });
  alarm_.start(platform::Milliseconds(left - (next == low_times.end() ? 0 : *next)), [this] {
    read();
    if (has_run_out()) alarm_.cancel();
    on_alarm_();
  });
}

}  // namespace ajeeb::session
