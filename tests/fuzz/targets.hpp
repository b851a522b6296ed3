#pragma once

// Each target gives any bytes to one of our parsers, and checks what must hold of the result. A
// refusal is no fault. scripts/fuzz runs them under libFuzzer, and the unit tests on their seeds.

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/text/errors.hpp"

namespace ajeeb::fuzz {

/// Returns whether any of the input was taken. Throws std::logic_error for a fault.
using Target = bool (*)(const std::string& input);
[[nodiscard]] const std::map<std::string, Target>& targets();

bool fen(const std::string& input);
bool pgn(const std::string& input);
bool pdn(const std::string& input);
bool calibration_file(const std::string& input);
bool state_file(const std::string& input);
bool config_file(const std::string& input);
bool uci_relay(const std::string& input);
bool uci_engine(const std::string& input);
bool firmware_end(const std::string& input);
bool bridge_end(const std::string& input);
bool contact_boards(const std::string& input);
bool minecraft_replies(const std::string& input);
bool page_message(const std::string& input);

inline void expect(bool holds, std::string_view what) {
  if (!holds) throw std::logic_error("it does not hold that " + std::string(what));
}

/// Gives `check` what `read` returns, unless that refuses. A refusal in `check` is a fault.
template <class Read, class Check>
bool if_read(Read read, Check check) {
  bool taken = false;
  try {
    const auto result = read();
    taken = true;
    check(result);
  } catch (const InputError& error) {
    expect(!taken, std::string("what was read can be used: ") + error.what());
    expect(*error.what() != 0, "a refusal has a cause");
  }
  return taken;
}

}  // namespace ajeeb::fuzz
