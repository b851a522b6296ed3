#include "bridge/voice/voice.hpp"

#include "bridge/platform/child_process.hpp"
#include "bridge/platform/log.hpp"
#include "bridge/voice/narration.hpp"

namespace ajeeb::voice {
namespace {

/// In a fast game the oldest sentences are dropped, so that the voice keeps up.
constexpr std::size_t most_unsaid = 6;
constexpr std::chrono::seconds longest_sentence{30};

}  // namespace

Voice::Voice(platform::EventLoop& loop, const host::StateFolder& folder)
    : loop_(loop),
      program_(platform::parse_command("espeak-ng", "/")),
      patience_(loop),
      client_(loop, folder,
              {.on_scene =
                   [this](const session::Scene& before) { say(narrate(before, client_.scene())); },
               .on_status =
                   [this] {
                     say(narrate(std::exchange(status_, client_.status()), client_.status()));
                   }}) {
  try {
    platform::check_runnable(program_);
  } catch (const std::runtime_error&) {
    fall_silent("espeak-ng is not installed");
  }
  client_.connect_alongside();
  client_.ask(host::Watch{});
  client_.ask(session::FollowScene{});
}

void Voice::finish() {
  constexpr std::chrono::seconds patience{15};
  client_.send(host::GetStatus{});
  loop_.run_until([this] { return !client_.has_replies_due() && !process_; }, patience);
}

void Voice::say(const std::vector<std::string>& sentences) {
  for (const std::string& sentence : sentences) {
    if (silent_) return;
    unsaid_.push_back(sentence);
    if (unsaid_.size() > most_unsaid) unsaid_.pop_front();
    if (!process_) say_next();
  }
}

void Voice::say_next() {
  process_.reset();
  patience_.cancel();
  if (unsaid_.empty()) return;
  program_.arguments = {"--", unsaid_.front()};
  unsaid_.pop_front();
  // With no sound device, espeak-ng prints an error and still exits with status 0.
  const auto on_line = [this](const std::string& line) {
    if (line.starts_with("error:")) complaint_ = line;
  };
  try {
    process_ = platform::spawn(loop_, program_,
                               {on_line, [this](const std::string& ending) { on_end(ending); }},
                               platform::Errors::with_output);
    patience_.start(longest_sentence, [this] { fall_silent("espeak-ng has stopped responding"); });
  } catch (const std::runtime_error& error) {
    fall_silent(error.what());
  }
}

void Voice::on_end(const std::string& ending) {
  if (!complaint_.empty()) return fall_silent("espeak-ng cannot play sound (" + complaint_ + ")");
  if (ending != "exited with status 0") return fall_silent("espeak-ng " + ending);
  say_next();
}

void Voice::fall_silent(const std::string& cause) {
  log::info("Nothing will be spoken: " + cause + ".");
  silent_ = true;
  unsaid_.clear();
  say_next();
}

}  // namespace ajeeb::voice
