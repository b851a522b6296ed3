#include "bridge/stop/button.hpp"

namespace ajeeb::stop {

Button::Button(platform::EventLoop& loop, Route route, Classify classify)
    : classify_(classify), outcomes_(loop), client_(loop_, std::move(route)) {}

platform::BackgroundReader::Preview Button::preview() {
  return [&client = client_, classify = classify_, ahead = ahead_,
          post = presses_.poster()](const std::string& text) {
    const Line line = classify(text);
    const std::lock_guard lock(ahead->mutex);
    if (line == Line::resume) ahead->resumes.push_back(platform::timestamp());
    if (line != Line::stop) return;
    ++ahead->stops;
    post([&client] { client.stop([](const Outcome&) {}); });
  };
}

void Button::press(OnOutcome on_outcome) {
  if (const std::lock_guard lock(ahead_->mutex); ahead_->stops > 0) --ahead_->stops;
  ++outcomes_due_;
  presses_.post([this, on_outcome = std::move(on_outcome)] {
    client_.stop([this, on_outcome](const Outcome& outcome) {
      outcomes_.post([this, on_outcome, outcome, now = platform::timestamp()] {
        --outcomes_due_;
        last_outcome_ = now;
        on_outcome(outcome);
      });
    });
  });
}

std::optional<platform::Timestamp> Button::take_resume() {
  const std::lock_guard lock(ahead_->mutex);
  platform::Timestamp read = platform::timestamp();  // The preview misses an edited line.
  if (!ahead_->resumes.empty()) {
    read = ahead_->resumes.front();
    ahead_->resumes.pop_front();
  }
  if (ahead_->stops > 0) return std::nullopt;
  return std::max(read, last_outcome_);  // It counts as later than the stops before it.
}

}  // namespace ajeeb::stop
