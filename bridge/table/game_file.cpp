#include "bridge/table/game_file.hpp"

#include <fmt/core.h>

#include <fstream>

#include "bridge/table/pgn.hpp"
#include "engine/text/encoding.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::table {

namespace {

/// Zip, gzip, Zstandard and bzip2, in which collections of games are handed out.
bool is_compressed(std::string_view bytes) {
  constexpr std::array signatures = {"PK\x03\x04", "\x1F\x8B", "\x28\xB5\x2F\xFD", "BZh"};
  return std::any_of(signatures.begin(), signatures.end(),
                     [&](const char* signature) { return bytes.starts_with(signature); });
}

}  // namespace

std::unique_ptr<Game> parse_game(const std::string& name, std::string bytes, int index) {
  if (is_compressed(bytes)) throw InputError(name + " is compressed; unpack it first");
  std::string decoded = text::decode(std::move(bytes));
  PgnReader reader(std::move(decoded));
  int count = 0;
  try {
    while (const auto game = reader.next()) {
      if (++count == index) return to_game(*game, text::lower(name.substr(name.rfind('.') + 1)));
    }
  } catch (const InputError& error) {
    throw InputError(name + ", " + error.what());
  }
  throw InputError(fmt::format("{} has no game {}: it holds {}", name, index, count));
}

std::unique_ptr<Game> read_game(const std::string& file, int index) {
  constexpr std::size_t largest_file_megabytes = 512;
  return parse_game(file, text::read_bytes(file, largest_file_megabytes), index);
}

void append_game(const std::string& file, const std::string& pgn) {
  std::array<char, 4> start{};
  if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
    const auto count =
        std::ifstream(file, std::ios::binary).read(start.data(), start.size()).gcount();
    const std::string_view head(start.data(), static_cast<std::size_t>(count));
    // More text would spoil either.
    if (is_compressed(head) || text::is_utf16(head))
      throw InputError("cannot add to " + text::quote(file) +
                       ": it is compressed or in UTF-16; name another file");
  }
  std::ofstream stream(file, std::ios::app | std::ios::ate | std::ios::binary);
  if (stream.tellp() > 0) stream << '\n';
  if (!(stream << pgn << std::flush))
    throw InputError("cannot write " + text::quote(file) + ": " +
                     std::generic_category().message(errno));
}

}  // namespace ajeeb::table
