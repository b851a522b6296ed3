#include <fmt/core.h>

#include <iostream>

#include "bridge/cli/context.hpp"
#include "bridge/platform/child_process.hpp"
#include "bridge/platform/terminal.hpp"
#include "bridge/records/game_file.hpp"
#include "bridge/review/report.hpp"

namespace ajeeb::cli {
namespace {

constexpr int usual_milliseconds = 200;

/// Shows progress on standard error: redrawn in place on a terminal, and otherwise a line every
/// 10%.
class ProgressBar {
 public:
  void show(double share) {
    constexpr std::size_t width = 40;
    const int percent = static_cast<int>(100 * share);
    const int step = on_terminal_ ? percent : percent / 10;
    if (std::exchange(shown_step_, step) == step) return;
    const std::string done(static_cast<std::size_t>(share * width), '#');
    std::cerr << fmt::format("[{:.<{}}] {:3}%{}", done, width, percent,
                             on_terminal_ && percent < 100 ? '\r' : '\n');
  }

 private:
  bool on_terminal_ = platform::errors_go_to_terminal();
  int shown_step_ = -1;
};

/// Only a running bridge counts, since a saved Lichess game may have ended in the meantime.
bool is_playing_online(const host::Client& client) {
  return client.connected() && client.scene().forbids_help();
}

}  // namespace

int run_review(Context& context) {
  const CommandLine& line = context.line;
  if (line.operands().size() != 1)
    throw UsageError("review takes one file, as in: ajeeb-bridge review game.pgn");
  const std::string& file = line.operands().front();
  const int milliseconds = line.number("movetime").value_or(usual_milliseconds);
  const std::optional<std::string> out = line.find("out");

  host::Client client(context.loop, context.folder, {});
  if (client.try_connect()) client.ask(session::FollowScene{});
  if (is_playing_online(client)) throw InputError(session::no_help_online);
  const records::FoundGame found =
      records::find_game(file, line.number("index").value(), line.has("index") ? 0 : 2);
  const std::unique_ptr<games::Game> game = found.played_through();
  if (found.listed.size() > 1)
    std::cerr << "Reviewing the first game in the file. Use --index to choose another.\n";
  if (out) records::check_can_append(*out);

  ProgressBar bar;
  const review::Reviewer reviewer(
      context.loop, platform::spawner(context.loop, context.settings.engine), *game, milliseconds);
  context.loop.run_until([&] {
    bar.show(reviewer.progress());
    return reviewer.review() || !reviewer.fault().empty() || is_playing_online(client);
  });
  const std::optional<review::Review>& review = reviewer.review();
  if (is_playing_online(client)) throw InputError(session::no_help_online);
  if (!review)
    throw std::runtime_error(reviewer.fault().empty() ? "interrupted" : reviewer.fault());

  const std::string pgn = to_annotated_pgn(*game, *review);
  if (out) {
    records::append_game_or_print(*out, pgn, std::cout, "standard output");
  } else if (!(std::cout << pgn << std::flush)) {
    throw std::runtime_error("the review cannot be written to standard output");
  }
  std::cerr << summary(*game, *review) << '\n';
  return exit_done;
}

}  // namespace ajeeb::cli
