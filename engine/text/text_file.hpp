#pragma once

#include <filesystem>
#include <istream>
#include <optional>
#include <string>

namespace ajeeb::text {

/// A file of at most `max_megabytes`. Throws InputError.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& path, std::size_t max_megabytes);
/// The same, decoded.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t max_megabytes);

/// The next line, of which no more than `most_kept` bytes are kept. Nothing at the end.
[[nodiscard]] std::optional<std::string> read_line(std::istream& stream, std::size_t most_kept);

}  // namespace ajeeb::text
