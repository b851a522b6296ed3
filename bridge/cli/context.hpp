#pragma once

#include "bridge/cli/command_line.hpp"
#include "bridge/host/client.hpp"

namespace ajeeb::cli {

/// What every command starts from.
struct Context {
  /// Throws UsageError or InputError for a wrong value.
  explicit Context(const CommandLine& command_line);

  /// Joins the table or hosts it, and says which arm it has. Throws std::runtime_error, also if the
  /// calibration is bad or a running table is not the one that was asked for.
  void join(host::Client& client) const;
  /// A table that this process hosts ends with it, so this first lets the arm finish.
  static void let_arm_finish(host::Client& client);

  const CommandLine& line;
  host::RequestedSettings requested;
  host::StateFolder folder;
  platform::EventLoop loop;
};

// Each throws UsageError or InputError.
[[nodiscard]] std::filesystem::path read_state_folder(const CommandLine& line);
[[nodiscard]] std::optional<std::string> read_port(const CommandLine& line);
[[nodiscard]] std::optional<std::string> read_corners(const CommandLine& line);

// Each returns the exit status.
int run_uci(Context& context);
int run_serve(Context& context);
int run_play(Context& context);
int run_lichess(Context& context);
int run_review(Context& context);
int run_games(Context& context);
int run_status(Context& context);
int run_replay(Context& context);
int run_arm(Context& context);
int run_stop(const CommandLine& line);
int run_watch(const CommandLine& line);
int run_calibrate(Context& context);
int run_doctor(Context& context);

}  // namespace ajeeb::cli
