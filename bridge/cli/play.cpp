#include "bridge/cli/game_options.hpp"
#include "bridge/cli/lichess.hpp"
#include "bridge/cli/play_and_leave.hpp"
#include "bridge/console/console.hpp"
#include "bridge/platform/log.hpp"

namespace ajeeb::cli {

int run_play(Context& context) {
  const session::OpenConsole asked = read_session_options(context);
  console::Console console(context.loop, context.folder);
  host::Client& client = console.client();
  context.join(client);
  offer_lichess(context, client);
  await_engine(client);

  const games::Kind& kind =
      games::kind_named(asked.options.kind.value_or(client.scene().settings.kind));
  if ((asked.play_options.deal_seed && !kind.dealt) || (asked.options.rule && kind.rules.empty()))
    throw UsageError("--deal-seed and the option FailedCapture need --game hidden");
  if (!client.status().message.empty()) log::info(client.status().message);

  return play_and_leave(context, client, [&] { console.run(asked); });
}

}  // namespace ajeeb::cli
