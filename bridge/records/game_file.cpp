#include "bridge/records/game_file.hpp"

#include <fmt/core.h>

#include <fstream>

#include "engine/text/encoding.hpp"
#include "engine/text/file_writer.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::records {

namespace {

/// Recognises Zip, gzip, Zstandard, bzip2, xz, 7z and RAR, which are used for game collections.
bool is_compressed(std::string_view bytes) {
  constexpr std::array signatures = {
      "PK\x03\x04", "\x1F\x8B", "\x28\xB5\x2F\xFD", "BZh", "\3757zXZ", "7z\xBC\xAF", "Rar!"};
  return std::any_of(signatures.begin(), signatures.end(),
                     [&](const char* signature) { return bytes.starts_with(signature); });
}

/// Why a file that starts with `head` is not plain text; empty if it may be.
std::string why_not_text(std::string_view head) {
  const auto is_binary = [](unsigned char c) { return c < '\t' || (c > '\r' && c < '\x1A'); };
  if (is_compressed(head)) return "is compressed; unpack it first";
  if (head.starts_with("{\\rtf")) return "is rich text; save it as plain text";
  if (!text::is_utf16(head) && std::any_of(head.begin(), head.end(), is_binary))
    return "is not text in a known encoding; save it as UTF-8";
  return "";
}

std::string extension_of(const std::string& name) {
  return text::lower(name.substr(name.rfind('.') + 1));
}

/// Appending would corrupt a file in UTF-16, or one that does not hold games.
bool can_take_a_game(const std::string& name, std::string_view head) {
  if (!why_not_text(head).empty() || text::is_utf16(head)) return false;
  return extension_of(name) == "pgn" || extension_of(name) == "pdn" || text::trim(head).empty() ||
         head.find("[Event \"") != std::string_view::npos;
}

constexpr std::size_t largest_file_megabytes = 512;

std::string text_of(const std::string& name, std::string bytes) {
  // Check only the start, since damage further on may not affect the game that is wanted.
  if (const std::string cause = why_not_text(bytes.substr(0, 16)); !cause.empty())
    throw InputError(name + ' ' + cause);
  return text::decode(std::move(bytes));
}

/// Whether the file already holds games. Throws InputError if it holds anything else.
bool has_games(const std::string& file) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return false;
  std::array<char, 1024> start{};
  const auto count =
      std::ifstream(file, std::ios::binary).read(start.data(), start.size()).gcount();
  const std::string_view head(start.data(), static_cast<std::size_t>(count));
  if (!can_take_a_game(file, head))
    throw InputError(
        "cannot add to " + text::quote(file) +
        ": it is not a file of games, or it is compressed or in UTF-16; name another file");
  return !head.empty();
}

FoundGame find_in(const std::string& name, std::string bytes, int index, std::size_t to_list = 0) {
  PgnReader reader(text_of(name, std::move(bytes)));
  std::optional<FoundGame> found;
  int count = 0;
  try {
    while (const std::optional<PgnGame> game = reader.next()) {
      if (++count == index) found = FoundGame{name, *game};
      if (!found) continue;
      if (to_list > 0) found->listed.push_back(summarise(*game, name, count));
      if (found->listed.size() == to_list) break;
    }
  } catch (const InputError& error) {
    // Damage after the wanted game only ends the list.
    if (!found) throw InputError(name + ", " + error.what());
  }
  if (!found) throw InputError(fmt::format("{} has no game {}: it holds {}", name, index, count));
  return std::move(*found);
}

}  // namespace

std::unique_ptr<games::Game> FoundGame::played_through() const {
  try {
    return to_game(pgn, extension_of(file));
  } catch (const InputError& error) {
    throw InputError(file + ", " + error.what());
  }
}

FoundGame find_game(const std::string& file, int index, std::size_t to_list) {
  return find_in(file, text::read_bytes(file, largest_file_megabytes), index, to_list);
}

std::unique_ptr<games::Game> parse_game(const std::string& name, std::string bytes, int index) {
  return find_in(name, std::move(bytes), index).played_through();
}

std::vector<GameSummary> list_games(const std::string& name, std::string bytes, std::size_t most) {
  return find_in(name, std::move(bytes), 1, most).listed;
}

void for_each_game(const std::string& file, const std::function<bool(const PgnGame&, int)>& visit) {
  PgnReader reader(text_of(file, text::read_bytes(file, largest_file_megabytes)));
  int index = 0;
  while (const std::optional<PgnGame> game = reader.next()) {
    if (!visit(*game, ++index)) return;
  }
}

void check_can_append(const std::string& file) {
  const std::filesystem::path folder = std::filesystem::path(file).parent_path();
  if (std::error_code ignored; !folder.empty() && !std::filesystem::is_directory(folder, ignored))
    throw InputError("cannot write " + text::quote(file) + ": there is no such folder");
  static_cast<void>(has_games(file));
  text::check_writable(file);
}

void append_game(const std::string& file, const std::string& pgn) {
  text::append_to_file(file, has_games(file) ? '\n' + pgn : pgn);
}

void append_game_or_print(const std::string& file, const std::string& pgn, std::ostream& fallback,
                          const std::string& fallback_name) {
  try {
    append_game(file, pgn);
  } catch (const std::runtime_error& error) {
    if (!(fallback << pgn << std::flush)) throw;
    throw InputError(
        fmt::format("{}. The game was printed on {} instead", error.what(), fallback_name));
  }
}

}  // namespace ajeeb::records
