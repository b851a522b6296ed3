#pragma once

#include <filesystem>
#include <string_view>

namespace ajeeb::log {

/// While one exists, the log goes to standard error and to a file, if that can be opened. Standard
/// output is never used: it may belong to a GUI.
class Session {
 public:
  explicit Session(const std::filesystem::path& file);
  ~Session();
};

/// Goes to the file only.
void detail(std::string_view message);
/// Goes to standard error only: for what another process has logged.
void echo(std::string_view message);
void info(std::string_view message);
void error(std::string_view message);

}  // namespace ajeeb::log
