#include "bridge/table/game_file.hpp"

#include <fmt/core.h>

#include <fstream>

#include "bridge/table/pgn.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::table {

std::unique_ptr<Game> read_game(const std::string& file, int index) {
  constexpr std::size_t largest_file_megabytes = 512;
  const std::string text = text::read_file(file, largest_file_megabytes);
  PgnReader reader(text);
  int count = 0;
  try {
    while (const auto game = reader.next()) {
      if (++count == index) return to_game(*game, text::lower(file.substr(file.rfind('.') + 1)));
    }
  } catch (const InputError& error) {
    throw InputError(file + ", " + error.what());
  }
  throw InputError(fmt::format("{} has no game {}: it holds {}", file, index, count));
}

void append_game(const std::string& file, const std::string& pgn) {
  std::ofstream stream(file, std::ios::app | std::ios::ate | std::ios::binary);
  if (stream.tellp() > 0) stream << '\n';
  if (!(stream << pgn << std::flush))
    throw InputError("cannot write " + text::quote(file) + ": " +
                     std::generic_category().message(errno));
}

}  // namespace ajeeb::table
