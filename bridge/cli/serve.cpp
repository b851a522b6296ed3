#include "bridge/cli/context.hpp"
#include "bridge/host/host.hpp"
#include "bridge/platform/log.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::cli {

int run_serve(Context& context) {
  const auto refuse = [&] {
    throw InputError("another bridge is already running the table in " +
                     context.folder.path().string());
  };
  platform::check_runnable(context.wishes.settings().engine);
  host::Guest guest(context.loop, context.folder, {});
  if (guest.try_connect()) refuse();
  context.join(guest);
  if (guest.host() == nullptr) refuse();

  guest.host()->serve();
  log::info("Serving the table in " + context.folder.path().string() + ". Ctrl-C ends it.");
  context.loop.run_until([] { return false; });
  return exit_done;
}

}  // namespace ajeeb::cli
