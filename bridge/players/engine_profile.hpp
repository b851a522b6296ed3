#pragma once

#include "engine/uci/options.hpp"

namespace ajeeb::players {

inline constexpr const char* full_strength = "full strength";

/// What an engine says of itself in answer to `uci`.
class EngineProfile {
 public:
  /// Passes over a line that says nothing of it, and options or choices beyond any real engine's
  /// in number or length.
  void read(std::string_view line);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Null if it has no such option.
  [[nodiscard]] const uci::Declaration* option(std::string_view name) const;
  /// UCI gives an engine no way to refuse a value, so it is checked here. Throws InputError.
  void check(const uci::OptionChange& change) const;
  [[nodiscard]] bool takes(const uci::OptionChange& change) const;
  /// Its evaluator and level once it has been given these options, for a game's record. They are
  /// like "standard" and "level 1200", and each is left out if the engine has no such option.
  [[nodiscard]] std::vector<std::string> settings_with(
      const std::vector<uci::OptionChange>& changes) const;
  /// For example, "Ajeeb 0.1.0 (standard, level 1200)".
  [[nodiscard]] std::string name_with(const std::vector<std::string>& settings) const;

 private:
  std::string name_ = "Engine";
  std::vector<uci::Declaration> options_;
};

}  // namespace ajeeb::players
