#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/uci/commands.hpp"

namespace ajeeb::uci {

struct Range {
  int least, most;
};

/// What an engine's `option` line says.
struct Declaration {
  std::string name;
  std::string type;
  std::optional<Range> range;
  std::vector<std::string> choices;
  std::string initial;  ///< The default, unless the option is a string.
};
/// Returns nothing unless `line` is an `option` line.
[[nodiscard]] std::optional<Declaration> parse_declaration(std::string_view line);

/// A set of UCI options: declares them to a GUI, checks its values, and hands them on typed.
class Options {
 public:
  void add_spin(std::string name, int initial, Range range, std::function<void(int)> set);
  void add_check(std::string name, bool initial, std::function<void(bool)> set);
  /// `set` is given the index of the choice.
  void add_combo(std::string name, std::vector<std::string> choices, std::size_t initial,
                 std::function<void(std::size_t)> set);
  void add_string(std::string name, const std::string& initial,
                  std::function<void(const std::string&)> set);
  void add_button(std::string name, std::function<void()> press);
  /// Adds an option that another engine declared, only so that values can be checked.
  void add_declared(const Declaration& declared);

  /// The `option` lines.
  [[nodiscard]] std::vector<std::string> declarations() const;
  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
  /// Throws InputError for an unknown name or a wrong value, and then changes nothing.
  void apply(const OptionChange& change) const;

 private:
  struct Option {
    std::string name;
    std::string type;
    std::function<void(const std::string&)> set;
  };

  [[nodiscard]] const Option* find(std::string_view name) const;

  std::vector<Option> options_;
};

}  // namespace ajeeb::uci
