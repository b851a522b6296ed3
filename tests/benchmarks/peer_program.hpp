#pragma once

#include "tests/end_to_end/bridge_fixture.hpp"

namespace ajeeb::benchmark {

/// The path of a program to compare with. Throws if it is not installed.
[[nodiscard]] inline std::string peer_program(const std::string& name) {
  std::string path = test::outside_program(name);
  if (path.empty()) throw std::runtime_error("this benchmark needs " + name);
  return path;
}

}  // namespace ajeeb::benchmark
