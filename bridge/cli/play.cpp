#include "bridge/cli/match_options.hpp"
#include "bridge/console/console.hpp"
#include "bridge/platform/log.hpp"
#include "bridge/voice/voice.hpp"

namespace ajeeb::cli {

int run_play(Context& context) {
  const match::Order order = read_match_options(context);
  console::Console console(context.loop, context.folder);
  host::Guest& guest = console.guest();
  context.join(guest);
  await_engine(guest);

  const table::Kind& kind = table::kind_named(order.wish.kind.value_or(guest.scene().lineup.kind));
  if ((order.tuning.deal_seed && !kind.dealt) || (order.wish.rule && kind.rules.empty()))
    throw UsageError("--deal-seed and the option FailedCapture go with --game hidden");
  if (!guest.status().message.empty()) log::info(guest.status().message);

  std::optional<voice::Voice> voice;
  if (context.line.has("speak")) voice.emplace(context.loop, context.folder);
  console.run(order);
  if (context.loop.interrupted()) return exit_done;
  guest.ask({host::Verb::leave});
  Context::let_arm_finish(guest);
  if (voice) voice->finish();
  return exit_done;
}

}  // namespace ajeeb::cli
