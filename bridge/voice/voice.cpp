#include "bridge/voice/voice.hpp"

#include "bridge/voice/narration.hpp"

namespace ajeeb::voice {

Voice::Voice(platform::EventLoop& loop, const host::StateFolder& folder)
    : loop_(loop),
      speaker_(loop),
      guest_(
          loop, folder,
          {.on_scene = [this](const match::Scene& before) { say(narrate(before, guest_.scene())); },
           .on_status =
               [this] {
                 say(narrate(std::exchange(status_, guest_.status()), guest_.status()));
               }}) {
  guest_.accompany();
  guest_.ask({host::Verb::watch});
  guest_.ask(host::request_for({match::Action::look}));
}

void Voice::finish() {
  constexpr std::chrono::seconds patience{15};
  guest_.send({host::Verb::status});
  loop_.run_until([this] { return !guest_.has_replies_due() && !speaker_.speaking(); }, patience);
}

void Voice::say(const std::vector<std::string>& sentences) {
  for (const std::string& sentence : sentences) speaker_.say(sentence);
}

}  // namespace ajeeb::voice
