#include "engine/search/syzygy/tablebase_files.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <set>

#include "engine/checksum/syzygy_checksum.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::search::tablebases {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr char folder_separator = ';';
#else
constexpr char folder_separator = ':';
#endif

constexpr int most_men_read_whole = 5;
/// A table is whole blocks, and then its checksum.
constexpr std::uintmax_t table_block_bytes = 64;
/// A piece's code in a table is its index here. Black's codes are 8 higher.
constexpr std::string_view table_letters = " pnbrqk";

/// The codes of the men in a name such as KRvKP, sorted. Empty for any other name.
std::vector<int> men_in_name(const std::string& name) {
  const std::string small = text::lower(name);
  const std::vector<std::string_view> sides = text::split(small, 'v');
  if (sides.size() != 2 || small.size() > 8) return {};
  std::vector<int> men;
  for (std::size_t side = 0; side < 2; ++side) {
    if (!sides[side].starts_with('k') ||
        sides[side].find_first_not_of("pnbrq", 1) != std::string::npos)
      return {};
    for (const char letter : sides[side])
      men.push_back(static_cast<int>(table_letters.find(letter) + 8 * side));
  }
  std::sort(men.begin(), men.end());
  return men;
}

/// Whether a table's first block lists `men`, with the colours either way round.
bool lists_men(std::string_view block, const std::vector<int>& men) {
  const bool both_have_pawns =
      std::count(men.begin(), men.end(), 1) > 0 && std::count(men.begin(), men.end(), 9) > 0;
  const auto lists_them = [&](int colour_swap) {
    std::vector<int> listed;
    for (const char byte : block.substr(both_have_pawns ? 7 : 6, men.size()))
      listed.push_back((byte & 0x0F) ^ colour_swap);
    return std::is_permutation(listed.begin(), listed.end(), men.begin());
  };
  return lists_them(0) || lists_them(8);
}

/// Throws InputError with the cause.
void check_table(const fs::path& file, std::string_view magic, const std::vector<int>& men) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw InputError("cannot be read: " + error.message());
  checksum::SyzygyChecksum stored{};
  if (size < table_block_bytes || size % table_block_bytes != sizeof stored)
    throw InputError("is damaged: it is cut short, or has more after its end");

  const std::uintmax_t length = size - sizeof stored;
  std::ifstream stream(file, std::ios::binary);
  std::string block(table_block_bytes, '\0');
  stream.read(block.data(), table_block_bytes).seekg(static_cast<std::streamoff>(length));
  stream.read(reinterpret_cast<char*>(stored.data()), sizeof stored).seekg(0);
  const bool read_whole =
      men.size() <= most_men_read_whole && length <= checksum::most_syzygy_bytes;
  const bool matches = !read_whole || checksum::syzygy_checksum(stream, length) == stored;

  if (!stream) throw InputError("cannot be read: " + std::generic_category().message(errno));
  if (!block.starts_with(magic)) throw InputError("is damaged: it does not begin as a table does");
  if (stored == checksum::SyzygyChecksum{}) throw InputError("is damaged: it ends in zeros");
  if (!matches) throw InputError("is damaged: it does not match its checksum");
  if (!lists_men(block, men)) throw InputError("is the table of another ending");
}

/// Returns the magic number of a WDL or DTZ file, and an empty string for any other.
std::string_view magic_for(const fs::path& file) {
  const std::string extension = text::lower(file.extension().string());
  if (extension == ".rtbw") return "\x71\xE8\x23\x5D";
  return extension == ".rtbz" ? "\xD7\x66\x0C\xA5" : "";
}

std::set<fs::path> tables_in(std::string_view folder) {
  std::set<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const fs::path& file = entry->path();
    if (!magic_for(file).empty() && !men_in_name(file.stem().string()).empty()) files.insert(file);
  }
  return files;
}

}  // namespace

TableFiles check_files(const std::string& path) {
  TableFiles found;
  std::set<fs::path> names;
  for (const std::string_view folder : text::split(path, folder_separator)) {
    const std::set<fs::path> files = tables_in(folder);
    if (files.empty()) continue;
    if (!found.path.empty()) found.path += folder_separator;
    found.path += folder;
    for (const fs::path& file : files) {
      if (!names.insert(file.filename()).second) continue;  // Fathom takes the first of a name.
      const std::vector<int> men = men_in_name(file.stem().string());
      try {
        check_table(file, magic_for(file), men);
      } catch (const InputError& error) {
        found.damaged.push_back({static_cast<int>(men.size()), file.string() + ' ' + error.what()});
      }
    }
  }
  std::stable_sort(found.damaged.begin(), found.damaged.end(),
                   [](const DamagedTable& a, const DamagedTable& b) { return a.men < b.men; });
  return found;
}

}  // namespace ajeeb::search::tablebases
