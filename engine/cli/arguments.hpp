#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace ajeeb::cli {

/// One command's arguments. The engine builds from the standard library alone, so that test farms
/// can compile it. Every fault is a UsageError.
class Arguments {
 public:
  Arguments(std::span<const std::string> words, const std::set<std::string>& switches,
            const std::set<std::string>& with_values);

  [[nodiscard]] bool has(const std::string& option) const { return options_.contains(option); }
  [[nodiscard]] std::optional<std::string> value(const std::string& option) const;
  [[nodiscard]] std::optional<int> number(const std::string& option, int least, int most) const;
  /// The one argument that is not an option, if any.
  [[nodiscard]] const std::optional<std::string>& operand() const { return operand_; }

 private:
  std::map<std::string, std::string> options_;
  std::optional<std::string> operand_;
};

[[nodiscard]] int parse_number(const std::string& what, std::string_view word, int least, int most);

[[nodiscard]] inline int parse_depth(const std::string& word, int least, int most) {
  return parse_number("the depth", word, least, most);
}

}  // namespace ajeeb::cli
