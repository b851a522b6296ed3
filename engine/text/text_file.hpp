#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ajeeb::text {

/// `bytes` unchanged if they are UTF-8, and otherwise converted from Latin-1.
[[nodiscard]] std::string to_utf8(std::string_view bytes);

/// A file's bytes as UTF-8 with LF line ends and plain spaces. Takes UTF-8 with or without a byte
/// order mark, UTF-16 with one, and Latin-1; LF, CRLF and CR.
[[nodiscard]] std::string decode(std::string_view bytes);

/// A file of at most `max_megabytes`. Throws InputError.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& path, std::size_t max_megabytes);
/// The same, decoded.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t max_megabytes);

}  // namespace ajeeb::text
