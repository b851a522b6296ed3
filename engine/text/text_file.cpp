#include "engine/text/text_file.hpp"

#include <array>
#include <bit>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::text {
namespace {

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> lead = {0x00, 0xC0, 0xE0, 0xF0};
  int trailing = 0;
  for (const char32_t threshold : {U'\x80', U'\x800', U'\x10000'})
    trailing += code >= threshold ? 1 : 0;
  text += static_cast<char>(lead.at(static_cast<std::size_t>(trailing)) | code >> (6 * trailing));
  while (trailing-- > 0) text += static_cast<char>(0x80 | (code >> (6 * trailing) & 0x3F));
}

/// Overlong forms, surrogates and numbers past Unicode's last are not.
bool is_utf8(std::string_view bytes) {
  constexpr std::array<char32_t, 5> least_by_length = {0, 0, 0x80, 0x800, 0x10000};
  while (!bytes.empty()) {
    const auto lead = static_cast<unsigned char>(bytes.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 1 || length > 4 || length > bytes.size()) return false;
    char32_t code = lead & (0x7FU >> length);
    for (std::size_t at = 1; at < length; ++at) {
      if (!continues_character(bytes[at])) return false;
      code = code << 6 | (static_cast<unsigned char>(bytes[at]) & 0x3FU);
    }
    if (code < least_by_length.at(length) || (code >= 0xD800 && code < 0xE000) || code > 0x10FFFF)
      return false;
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return true;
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
    if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    }
    append_utf8(text, code);
  }
  return text;
}

std::string with_plain_spacing(std::string_view text) {
  struct Replacement {
    std::string_view from, to;
  };
  // Byte order marks also turn up in mid-file, where files were joined.
  constexpr std::array<Replacement, 4> replacements = {
      {{"\r\n", "\n"}, {"\r", "\n"}, {"\xC2\xA0", " "}, {"\xEF\xBB\xBF", ""}}};
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    Replacement step{text.substr(0, 1), text.substr(0, 1)};
    for (const Replacement& replacement : replacements) {
      if (text.starts_with(replacement.from)) {
        step = replacement;
        break;
      }
    }
    plain += step.to;
    text.remove_prefix(step.from.size());
  }
  return plain;
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  std::string text;
  for (const char byte : bytes) append_utf8(text, static_cast<unsigned char>(byte));
  return text;
}

std::string decode(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE"))
    return with_plain_spacing(from_utf16(bytes, std::endian::little));
  if (bytes.starts_with("\xFE\xFF")) return with_plain_spacing(from_utf16(bytes, std::endian::big));
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return with_plain_spacing(to_utf8(bytes));
}

std::string read_bytes(const std::filesystem::path& path, std::size_t max_megabytes) {
  const auto failure = [&](const std::string& cause) {
    return InputError("cannot read " + path.string() + ": " + cause);
  };
  std::ifstream file(path, std::ios::binary);
  if (!file) throw failure(std::generic_category().message(errno));

  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > max_megabytes << 20) {
      throw failure("it is larger than " + std::to_string(max_megabytes) + " MB");
    }
  }
  if (file.bad()) throw failure(std::generic_category().message(errno));
  return bytes;
}

std::string read_file(const std::filesystem::path& path, std::size_t max_megabytes) {
  return decode(read_bytes(path, max_megabytes));
}

}  // namespace ajeeb::text
