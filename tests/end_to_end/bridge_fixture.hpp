#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>
#include <thread>

#include "tests/end_to_end/program.hpp"

namespace ajeeb::test {

inline const Words engine = {AJEEB_ENGINE};

/// Returns whether `condition` came to hold, within far longer than it should take.
inline bool eventually(const std::function<bool()>& condition,
                       std::chrono::seconds patience = std::chrono::seconds(60)) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

/// The bridge with a state folder of its own.
class BridgeFixture {
 public:
  [[nodiscard]] Words bridge(const Words& words = {}) const {
    return Words{AJEEB_BRIDGE} + words + Words{"--state-dir", files / "state"};
  }

  /// Its page is on a port that happens to be free.
  [[nodiscard]] std::unique_ptr<Program> serve(Words options = {}) const {
    if (std::find(options.begin(), options.end(), "--http") == options.end())
      options = options + Words{"--http", "127.0.0.1:0"};
    auto daemon = std::make_unique<Program>(bridge(Words{"serve"} + options));
    if (!eventually([&] { return daemon->errors().find("Serving") != std::string::npos; }))
      throw std::runtime_error(daemon->errors());
    return daemon;
  }

  /// One of the texts in `status --json`.
  [[nodiscard]] std::string status(const std::string& name, const Words& options = {}) const {
    const Outcome outcome = run(bridge(Words{"status", "--json"} + options));
    const std::string key = '"' + name + "\":\"";
    const std::size_t at = outcome.output.find(key);
    if (at == std::string::npos)
      throw std::runtime_error("no " + key + " in " + outcome.output + outcome.errors);
    const std::string rest = outcome.output.substr(at + key.size());
    return rest.substr(0, rest.find('"'));
  }

  [[nodiscard]] bool comes_to(const std::string& name, const std::string& value) const {
    return eventually([&] { return status(name) == value; });
  }

  TempFolder files;
};

}  // namespace ajeeb::test
