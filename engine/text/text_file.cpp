#include "engine/text/text_file.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "engine/text/encoding.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::text {

std::string read_bytes(const std::filesystem::path& path, std::size_t max_megabytes) {
  const auto failure = [&](const std::string& cause) {
    return InputError("cannot read " + path.string() + ": " + cause);
  };
  const auto check_size = [&](std::uintmax_t size) {
    if (size > std::uintmax_t{max_megabytes} << 20)
      throw failure("it is larger than " + std::to_string(max_megabytes) + " MB");
  };
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) throw failure("it is a directory");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw failure(std::generic_category().message(errno));

  std::string bytes;
  // A pipe has no size to ask for.
  if (const std::uintmax_t size = std::filesystem::file_size(path, error); !error) {
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 14> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    check_size(bytes.size());
  }
  if (file.bad()) throw failure(std::generic_category().message(errno));
  return bytes;
}

std::string read_file(const std::filesystem::path& path, std::size_t max_megabytes) {
  std::string text = decode(read_bytes(path, max_megabytes));
  // Binary files, UTF-32, and UTF-16 without a byte order mark all have a zero byte near the start.
  constexpr std::size_t bytes_examined = 16;
  if (text.find('\0') < bytes_examined)
    throw InputError("cannot read " + path.string() +
                     ": it is not text in a known encoding. Save it as UTF-8");
  return text;
}

std::optional<std::string> read_line(std::istream& stream, std::size_t most_kept) {
  std::string line;
  for (int byte = stream.rdbuf()->sbumpc(); byte != '\n'; byte = stream.rdbuf()->sbumpc()) {
    if (byte == std::char_traits<char>::eof())
      return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() < most_kept) line += static_cast<char>(byte);
  }
  return line;
}

}  // namespace ajeeb::text
