#include "engine/text/encoding.hpp"

#include <array>
#include <bit>
#include <optional>

#include "engine/text/words.hpp"

namespace ajeeb::text {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> lead = {0x00, 0xC0, 0xE0, 0xF0};
  int trailing = 0;
  for (const char32_t threshold : {U'\x80', U'\x800', U'\x10000'})
    trailing += code >= threshold ? 1 : 0;
  text += static_cast<char>(lead.at(static_cast<std::size_t>(trailing)) | code >> (6 * trailing));
  while (trailing-- > 0) text += static_cast<char>(0x80 | (code >> (6 * trailing) & 0x3F));
}

/// Real text has no C1 controls, so these codes are taken as Windows-1252.
char32_t as_windows_1252(char32_t code) {
  constexpr std::u32string_view row = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(row.size() == 32);
  return code >= 0x80 && code < 0xA0 ? row[code - 0x80] : code;
}

/// `bytes` as UTF-8, with each character beyond ASCII for which `stand_in` gives a text replaced.
template <class StandIn>
std::string transcribe(std::string bytes, StandIn stand_in) {
  const auto is_beyond_ascii = [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; };
  if (std::none_of(bytes.begin(), bytes.end(), is_beyond_ascii)) return bytes;
  std::string text;
  text.reserve(bytes.size());
  for (std::string_view rest = bytes; !rest.empty();) {
    const auto* const special = std::find_if(rest.begin(), rest.end(), is_beyond_ascii);
    text.append(rest.begin(), special);
    rest = {special, rest.end()};
    if (rest.empty()) break;
    const Character character = first_character(rest);
    const char32_t code = as_windows_1252(character.code);
    if (const char* const plain = stand_in(code)) {
      text += plain;
    } else {
      append_utf8(text, code);
    }
    rest.remove_prefix(character.length);
  }
  return text;
}

/// Without a mark, UTF-16 shows by the zero halves of the ASCII that all our formats begin with.
std::optional<std::endian> utf16_order(std::string_view bytes) {
  const auto has_zeros_from = [&](std::size_t at) {
    return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0 && bytes[1 - at] != 0;
  };
  if (bytes.starts_with("\xFF\xFE") || has_zeros_from(1)) return std::endian::little;
  if (bytes.starts_with("\xFE\xFF") || has_zeros_from(0)) return std::endian::big;
  return std::nullopt;
}

std::string from_utf16(std::string_view bytes, std::endian order) {
  const auto unit = [&](std::size_t at) {
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return static_cast<char32_t>(order == std::endian::big ? first << 8 | second
                                                           : second << 8 | first);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == 0xD800 >> 10 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0xDC00 >> 10) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    }
    append_utf8(text, is_surrogate(code) ? replacement_character : code);
  }
  return text;
}

void end_lines_with_line_feeds(std::string& text) {
  std::size_t kept = 0;
  char previous = 0;
  for (const char c : text) {
    if (c != '\n' || previous != '\r') text[kept++] = c == '\r' ? '\n' : c;
    previous = c;
  }
  text.resize(kept);
}

const char* plain_form(char32_t code) {
  struct Form {
    std::u32string_view typeset;
    const char* plain;
  };
  static constexpr std::array<Form, 14> forms = {{
      {U"\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u202F\u205F\u3000",
       " "},
      {U"\u2028\u2029", " "},
      {U"\u00AD\u200B\u200C\u200D\u200E\u200F\u2060\uFE0E\uFE0F♙♟", ""},
      {U"\u2010\u2011\u2012–—−", "-"},
      {U"“”„", "\""},
      {U"…", "..."},
      {U"½", "1/2"},
      {U"×", "x"},
      {U"†‡", "+"},
      {U"♔♚", "K"},
      {U"♕♛", "Q"},
      {U"♖♜", "R"},
      {U"♗♝", "B"},
      {U"♘♞", "N"},
  }};
  for (const Form& form : forms) {
    if (form.typeset.find(code) != std::u32string_view::npos) return form.plain;
  }
  return nullptr;
}

}  // namespace

// Overlong forms, surrogates and numbers past Unicode's last are not UTF-8.
Character first_character(std::string_view bytes) {
  constexpr std::array<char32_t, 5> least_by_length = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(bytes.front());
  const Character single{lead, 1};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > bytes.size()) return single;
  char32_t code = lead & (0x7FU >> length);
  for (std::size_t at = 1; at < length; ++at) {
    if (!continues_character(bytes[at])) return single;
    code = code << 6 | (static_cast<unsigned char>(bytes[at]) & 0x3FU);
  }
  if (code < least_by_length.at(length) || is_surrogate(code) || code > 0x10FFFF) return single;
  return {code, length};
}

std::string to_utf8(std::string bytes) {
  return transcribe(std::move(bytes), [](char32_t) -> const char* { return nullptr; });
}

bool is_utf16(std::string_view bytes) { return utf16_order(bytes).has_value(); }

std::string decode(std::string bytes) {
  if (const auto order = utf16_order(bytes)) bytes = from_utf16(bytes, *order);
  end_lines_with_line_feeds(bytes);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // DOS's end of file.
  return transcribe(std::move(bytes), [](char32_t code) -> const char* {
    if (code == byte_order_mark) return "";  // Also in mid-file, where files were joined.
    return code == U'\u00A0' ? " " : nullptr;
  });
}

std::string with_plain_typography(std::string text) {
  return transcribe(std::move(text), plain_form);
}

}  // namespace ajeeb::text
