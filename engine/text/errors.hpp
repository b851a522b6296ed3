#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>

namespace ajeeb {

/// Text or a file that cannot be used. The message names the cause, in words that a user
/// understands.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A wrong command line.
class UsageError : public InputError {
 public:
  using InputError::InputError;
};

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_wrong_usage = 2;

/// Runs a program's main function. An exception is printed to standard error, and sets the exit
/// status.
int exit_status_of(std::string_view program, const std::function<int()>& work) noexcept;

}  // namespace ajeeb
