#include <iostream>

#include "bridge/cli/context.hpp"
#include "bridge/host/arm_command.hpp"
#include "bridge/host/rig.hpp"
#include "bridge/platform/log.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {

int run_arm(Context& context) {
  using host::Verb;
  const host::Request request = host::parse_arm_command(text::join(context.line.operands(), " "));
  host::Guest guest(context.loop, context.folder, {});
  // No mistake in the options keeps a stop from a running arm.
  if (request.verb != Verb::stop || !guest.try_connect()) context.join(guest);

  std::cout << guest.ask(request).text << std::endl;
  Context::let_arm_finish(guest);

  const bool needs_arm = request.verb != Verb::move && request.verb != Verb::sync;
  if (needs_arm && !guest.status().fault.empty()) throw std::runtime_error(guest.status().fault);
  return exit_done;
}

}  // namespace ajeeb::cli
