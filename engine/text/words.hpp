#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ajeeb::text {

/// Reads a line word by word. Words are separated by any white space.
class Words {
 public:
  explicit Words(std::string_view line) : rest_(line) {}

  /// The next word; empty at the end.
  std::string_view next();
  [[nodiscard]] std::string_view peek() const { return Words(rest_).next(); }
  [[nodiscard]] bool done() const { return peek().empty(); }
  /// The words before `keyword`, joined by single spaces. The keyword is consumed too.
  std::string until(std::string_view keyword);
  /// The unread text, with its inner spacing kept.
  [[nodiscard]] std::string_view rest() const;

 private:
  std::string_view rest_;
};

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// Joins `words` with spaces, in lines of at most `width`.
[[nodiscard]] std::string wrapped(const std::vector<std::string>& words, std::size_t width);

/// ASCII only, whatever the locale.
[[nodiscard]] constexpr char lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
[[nodiscard]] constexpr char upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}
[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
/// Whether `byte` is a UTF-8 continuation byte.
[[nodiscard]] constexpr bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}
[[nodiscard]] std::string lower(std::string_view text);
/// Makes the first letter a capital.
[[nodiscard]] std::string capitalised(std::string text);
/// Makes the first letter a capital, and adds a full stop.
[[nodiscard]] inline std::string sentence(const std::string& text) {
  return capitalised(text) + '.';
}
[[nodiscard]] bool same_ignoring_case(std::string_view a, std::string_view b);

/// `names` has one name for each value of an enumeration, in order.
template <class Enum>
[[nodiscard]] std::string_view name_in(std::span<const std::string_view> names, Enum value) {
  return names[static_cast<std::size_t>(value)];
}
template <class Enum>
[[nodiscard]] std::optional<Enum> find_name(std::span<const std::string_view> names,
                                            std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<Enum>(found - names.begin()));
}

/// The index of `value` in `choices`, ignoring case. Throws InputError with a message that begins
/// with `subject`.
[[nodiscard]] std::size_t choose(std::string_view subject, std::string_view value,
                                 const std::vector<std::string>& choices);

/// A whole decimal number. One that is too large for the type saturates.
[[nodiscard]] std::optional<std::int64_t> to_integer(std::string_view text);

/// Replaces control characters, including C1, with spaces, so that the text cannot add lines or
/// send commands to a terminal.
[[nodiscard]] std::string one_line(std::string_view text);
/// The first `most` bytes of `text`, or fewer where that would split a character.
[[nodiscard]] std::string_view cut(std::string_view text, std::size_t most);
/// Formats a user's text for an error message: in quotes, on one line, and cut short if long.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace ajeeb::text
