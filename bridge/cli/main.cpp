#include <iostream>

#include "bridge/cli/context.hpp"
#include "bridge/platform/log.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::cli {
namespace {

int run(const std::vector<std::string>& words) {
  const CommandLine line(words);
  if (line.has("help") || line.has("version")) {
    std::cout << (line.has("help") ? line.help() : "Ajeeb bridge " AJEEB_VERSION "\n");
    return exit_done;
  }
  if (line.is_stop()) return run_stop(line);
  if (line.command() == "watch") return run_watch(line);
  Context context(line);
  // These leave the state folder alone, and write no log.
  if (line.command() == "status") return run_status(context);
  if (line.command() == "games") return run_games(context);
  if (line.command() == "review") return run_review(context);
  if (line.command() == "doctor") return run_doctor(context);
  if (line.command() == "calibrate" && !line.operands().empty()) return run_calibrate(context);

  const std::map<std::string, int (*)(Context&)> commands = {
      {"", run_uci},           {"serve", run_serve}, {"play", run_play},
      {"replay", run_replay},  {"arm", run_arm},     {"calibrate", run_calibrate},
      {"lichess", run_lichess}};
  const log::Session logging(context.folder.log());
  try {
    return commands.at(line.command())(context);
  } catch (const std::exception& error) {
    log::detail(std::string("ending: ") + error.what());
    throw;
  }
}

}  // namespace
}  // namespace ajeeb::cli

int main(int argc, char** argv) {
  return ajeeb::exit_status_of("ajeeb-bridge", [&] {
    return ajeeb::cli::run({argv + 1, argv + argc});
  });
}
