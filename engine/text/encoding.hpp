#pragma once

#include <string>
#include <string_view>

namespace ajeeb::text {

struct Character {
  char32_t code;
  std::size_t length;  ///< In bytes.
};
/// Decodes the first character of UTF-8 `bytes`, which must not be empty. A byte that begins no
/// character decodes as its own value.
[[nodiscard]] Character first_character(std::string_view bytes);

/// `bytes` as UTF-8. A byte that is no part of a character there is taken for Windows-1252, which
/// is Latin-1 with letters and marks in the place of the C1 controls.
[[nodiscard]] std::string to_utf8(std::string bytes);

/// Decides from the first four bytes.
[[nodiscard]] bool is_utf16(std::string_view bytes);

/// A file's bytes as UTF-8 with LF line ends and no hard spaces. Takes UTF-8 and UTF-16, with or
/// without a byte order mark, and Windows-1252; LF, CRLF and CR.
[[nodiscard]] std::string decode(std::string bytes);

/// Decoded chess notation, with what a typesetter does to it undone: thin spaces, dashes, curly
/// quotes, figurines and the like become ASCII.
[[nodiscard]] std::string with_plain_typography(std::string text);

}  // namespace ajeeb::text
