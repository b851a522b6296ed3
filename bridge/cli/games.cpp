#include <iostream>
#include <limits>

#include "bridge/cli/context.hpp"
#include "bridge/records/archive_list.hpp"

namespace ajeeb::cli {

int run_games(Context& context) {
  const std::filesystem::path folder = context.folder.games();
  std::vector<records::GameSummary> games =
      records::list_archive(folder, std::numeric_limits<std::size_t>::max());
  if (context.line.is_on("json")) {
    for (records::GameSummary& game : games) game.file = (folder / game.file).string();
    std::cout << to_json(games) << '\n';
    return exit_done;
  }
  for (const records::GameSummary& game : games) {
    const std::string index = game.index > 1 ? ", game " + std::to_string(game.index) : "";
    std::cout << game.file << index << "  " << game.text() << '\n';
  }
  std::cerr << (games.empty() ? "There are no games in " : "These files are in ")
            << text::one_line(folder.string()) << ".\n";
  return exit_done;
}

}  // namespace ajeeb::cli
