#include "engine/text/errors.hpp"

#include <iostream>

#include "engine/text/words.hpp"

namespace ajeeb {
namespace {

/// Control characters are removed, since a message may include an arbitrary file name.
void print_error(std::string_view program, std::string_view message) {
  std::cerr << program << ": ";
  for (const std::string_view line : text::split(message, '\n'))
    std::cerr << text::one_line(line) << '\n';
}

}  // namespace

int exit_status_of(std::string_view program, const std::function<int()>& work) noexcept {
  try {
    return work();
  } catch (const UsageError& error) {
    print_error(program, error.what());
    std::cerr << "Try '" << program << " --help'.\n";
    return exit_wrong_usage;
  } catch (const std::exception& error) {
    print_error(program, error.what());
    return exit_failed;
  }
}

}  // namespace ajeeb
