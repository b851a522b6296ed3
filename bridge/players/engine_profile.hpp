#pragma once

#include "engine/uci/options.hpp"

namespace ajeeb::players {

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

 private:
  std::string name_ = "Engine";
  std::vector<uci::Declaration> options_;
};

}  // namespace ajeeb::players
