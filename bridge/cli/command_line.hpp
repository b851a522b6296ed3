#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ajeeb::cli {

/// The words that the bridge was started with, and under them the file that --config names.
class CommandLine {
 public:
  /// A value, and where it was given.
  struct Value {
    std::string text;
    std::string folder;  ///< Where a relative path starts.
    std::string origin;  ///< "--port", or "'port' in FILE, line 3".
    bool in_file;

    /// Throws UsageError, or InputError if it is in a file.
    [[noreturn]] void refuse(const std::string& cause) const;
  };

  /// Throws UsageError, or InputError for a bad file.
  explicit CommandLine(const std::vector<std::string>& words);

  /// Empty for a GUI's.
  [[nodiscard]] const std::string& command() const { return command_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  [[nodiscard]] std::string help() const;
  /// Whether it is `arm stop`, which a bad configuration does not hold up.
  [[nodiscard]] bool is_stop() const;
  /// Why that file was passed over; empty if it was not.
  [[nodiscard]] const std::string& config_fault() const { return config_fault_; }

  [[nodiscard]] bool has(const std::string& option) const { return values_.contains(option); }
  [[nodiscard]] std::vector<Value> all(const std::string& option) const;
  [[nodiscard]] std::optional<Value> value(const std::string& option) const;
  [[nodiscard]] std::optional<int> number(const std::string& option, int least, int most) const;
  /// The index of the value among `choices`.
  [[nodiscard]] std::optional<std::size_t> choice(const std::string& option,
                                                  std::span<const std::string_view> choices) const;

 private:
  void read_config(const std::string& file);

  std::string command_;
  std::string config_fault_;
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<Value>> values_;
};

}  // namespace ajeeb::cli
