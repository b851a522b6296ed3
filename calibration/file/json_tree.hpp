#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ajeeb::calibration {

/// A JSON value that knows its line in the file. An object keeps members with repeated keys.
struct JsonNode {
  struct Object {};
  struct Array {};

  std::string key;  ///< The elements of an array have the array's key.
  int line = 0;
  std::variant<std::nullptr_t, bool, double, std::string, Object, Array> value;
  std::vector<JsonNode> children;

  /// Throws InputError with the line and the key.
  [[noreturn]] void refuse(std::string_view fault) const;

  // Each of these refuses a value of another type.
  [[nodiscard]] const std::vector<JsonNode>& members() const;
  [[nodiscard]] const std::vector<JsonNode>& elements() const;
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number(double least, double most) const;
};

using Read = std::function<void(const JsonNode&)>;
using Readers = std::map<std::string, Read>;

/// Trims a name and makes it lower case, so that it matches however a person typed it.
[[nodiscard]] std::string plain(std::string_view name);
/// Hands each member to the reader of its name, or else to `other`. Without `other`, an unknown
/// name is refused, because a misspelt member would otherwise silently keep its default value.
void read_members(const JsonNode& object, const Readers& readers, const Read& other = nullptr);

/// Reads an object. Comments and trailing commas are allowed. Throws InputError with the line.
[[nodiscard]] JsonNode parse_json(std::string_view text);

}  // namespace ajeeb::calibration
