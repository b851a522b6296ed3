#pragma once

#include "bridge/cli/context.hpp"
#include "bridge/voice/voice.hpp"

namespace ajeeb::cli {

/// Runs `play`, with speech if --speak is on. Unless that is interrupted, it then leaves the game
/// and waits for the arm and the speech to finish. Returns the exit status.
inline int play_and_leave(Context& context, host::Client& client,
                          const std::function<void()>& play) {
  std::optional<voice::Voice> voice;
  if (context.line.is_on("speak")) voice.emplace(context.loop, context.folder);
  play();
  if (context.loop.interrupted()) return exit_done;
  client.ask(host::Leave{});
  Context::let_arm_finish(client);
  if (voice) voice->finish();
  return exit_done;
}

}  // namespace ajeeb::cli
