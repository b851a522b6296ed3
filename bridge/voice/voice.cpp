#include "bridge/voice/voice.hpp"

#include "bridge/voice/narration.hpp"

namespace ajeeb::voice {

Voice::Voice(platform::EventLoop& loop, const host::StateFolder& folder)
    : loop_(loop),
      speaker_(loop),
      client_(loop, folder,
              {.on_scene =
                   [this](const session::Scene& before) { say(narrate(before, client_.scene())); },
               .on_status =
                   [this] {
                     say(narrate(std::exchange(status_, client_.status()), client_.status()));
                   }}) {
  client_.connect_alongside();
  client_.ask(host::Watch{});
  client_.ask(session::FollowScene{});
}

void Voice::finish() {
  constexpr std::chrono::seconds patience{15};
  client_.send(host::GetStatus{});
  loop_.run_until([this] { return !client_.has_replies_due() && !speaker_.speaking(); }, patience);
}

void Voice::say(const std::vector<std::string>& sentences) {
  for (const std::string& sentence : sentences) speaker_.say(sentence);
}

}  // namespace ajeeb::voice
