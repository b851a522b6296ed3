#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ajeeb::calibration {

/// A JSON value as it stands in the text: with its line, and with repeated keys kept.
struct JsonNode {
  struct Object {};
  struct Array {};

  std::string key;  ///< An array's elements have the array's.
  int line = 0;
  std::variant<std::nullptr_t, bool, double, std::string, Object, Array> value;
  std::vector<JsonNode> children;

  /// Throws InputError with the line and the key.
  [[noreturn]] void refuse(std::string_view fault) const;

  // Each refuses a value of another kind.
  [[nodiscard]] const std::vector<JsonNode>& members() const;
  [[nodiscard]] const std::vector<JsonNode>& elements() const;
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number(double least, double most) const;
};

using Read = std::function<void(const JsonNode&)>;
using Readers = std::map<std::string, Read>;

/// A name as people type it, made to match.
[[nodiscard]] std::string plain(std::string_view name);
/// Hands each member to the reader of its name, or else to `other`. Without that, a misspelt name
/// is refused: passing over it would move the robot by the default.
void read_members(const JsonNode& object, const Readers& readers, const Read& other = nullptr);

/// Reads an object. Comments and trailing commas are allowed. Throws InputError with the line.
[[nodiscard]] JsonNode parse_json(std::string_view text);

}  // namespace ajeeb::calibration
