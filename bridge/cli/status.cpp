#include "bridge/host/status.hpp"

#include <iostream>

#include "bridge/cli/context.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {
namespace {

host::Status find_status(Context& context) {
  host::Guest guest(context.loop, context.folder, {});
  try {
    if (guest.try_connect()) return guest.ask({host::Verb::status}).status;
  } catch (const std::runtime_error&) {
    if (guest.try_connect()) throw;  // Otherwise the host was just ending, and has saved.
  }
  return host::saved_status(context.folder.load(), context.wishes.port);
}

}  // namespace

int run_status(Context& context) {
  const host::Status status = find_status(context);
  if (context.line.has("json")) {
    std::cout << to_public_json(status) << '\n';
    return exit_done;
  }
  std::cout << "fen: " << status.fen << "\nboard: " << status.board
            << (status.slots.empty() ? "" : "\nslots: " + status.slots)
            << "\narm: " << text::name_in(arm::activity_names, status.arm)
            << "\nport: " << text::one_line(status.port)
            << (status.port == host::simulated_port ? " (the simulated arm)" : "")
            << "\nbehind: " << status.behind << '\n';
  if (!status.message.empty()) std::cout << "message: " << text::one_line(status.message) << '\n';
  return exit_done;
}

}  // namespace ajeeb::cli
