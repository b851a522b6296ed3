#pragma once

#include <boost/describe.hpp>
#include <string>
#include <vector>

namespace ajeeb::platform {

/// A program to run, described so that it means the same in any process.
struct Command {
  std::string program;  ///< An absolute path, or a bare name that was not found in PATH.
  std::vector<std::string> arguments;
  std::string folder;  ///< The working directory.

  /// The command line, for use in messages.
  [[nodiscard]] std::string text() const;
};
BOOST_DESCRIBE_STRUCT(Command, (), (program, arguments, folder))

/// `text` is a program's path, or a program and its arguments with quotes around any word that
/// contains spaces. No shell is involved. Relative paths start at `folder`. Throws InputError.
[[nodiscard]] Command parse_command(const std::string& text, const std::string& folder);

/// The program called `name` in the folder of the running one.
[[nodiscard]] Command sibling_command(const std::string& name);

[[nodiscard]] bool is_this_program(const Command& command);

/// Throws std::runtime_error if the program is missing or cannot be run.
void check_runnable(const Command& command);

}  // namespace ajeeb::platform
