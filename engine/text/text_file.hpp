#pragma once

#include <filesystem>
#include <istream>
#include <optional>
#include <string>

namespace ajeeb::text {

/// Reads a file of at most `max_megabytes`. Throws InputError.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& path, std::size_t max_megabytes);
/// Like `read_bytes`, but also decodes the text.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t max_megabytes);

/// Reads the next line, and keeps at most `most_kept` bytes of it. Returns nothing at the end of
/// input.
[[nodiscard]] std::optional<std::string> read_line(std::istream& stream, std::size_t most_kept);

}  // namespace ajeeb::text
