#include "engine/text/errors.hpp"

#include <iostream>

namespace ajeeb {

int exit_status_of(std::string_view program, const std::function<int()>& work) noexcept {
  try {
    return work();
  } catch (const UsageError& error) {
    std::cerr << program << ": " << error.what() << "\nTry '" << program << " --help'.\n";
    return exit_wrong_usage;
  } catch (const std::exception& error) {
    std::cerr << program << ": " << error.what() << '\n';
    return exit_failed;
  }
}

}  // namespace ajeeb
