#include "bridge/host/status.hpp"

#include <iostream>

#include "bridge/cli/context.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {
namespace {

host::Status find_status(Context& context) {
  host::Client client(context.loop, context.folder, {});
  try {
    if (client.try_connect()) return client.ask(host::GetStatus{}).status;
  } catch (const std::runtime_error&) {
    if (client.try_connect()) throw;  // Otherwise the host has just saved and ended.
  }
  return host::saved_status(context.folder.load(), context.line.find("port"));
}

}  // namespace

int run_status(Context& context) {
  const host::Status status = find_status(context);
  if (context.line.is_on("json")) {
    std::cout << to_public_json(status) << '\n';
    return exit_done;
  }
  std::cout << "fen: " << status.fen << "\nboard: " << status.board
            << (status.slots.empty() ? "" : "\nslots: " + status.slots)
            << "\narm: " << text::name_in(robot::activity_names, status.arm)
            << "\nport: " << text::one_line(status.port)
            << (status.port == host::simulated_port ? " (the simulated arm)" : "")
            << "\nbehind: " << status.behind
            << "\nsensor: " << text::name_in(sensor::state_names, status.sensor) << '\n';
  if (!status.message.empty()) std::cout << "message: " << text::one_line(status.message) << '\n';
  return exit_done;
}

}  // namespace ajeeb::cli
