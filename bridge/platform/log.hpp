#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace ajeeb::log {

/// While one exists, the log goes to standard error and to a file, if that can be opened. Standard
/// output is never used: it may belong to a GUI.
class Session {
 public:
  explicit Session(const std::filesystem::path& file);
  ~Session();
};

/// While one exists, what would go to standard error goes to `show`.
class Diversion {
 public:
  explicit Diversion(std::function<void(std::string_view)> show);
  Diversion(const Diversion&) = delete;
  Diversion& operator=(const Diversion&) = delete;
  ~Diversion();
};

/// Goes to the file only.
void detail(std::string_view message);
/// Goes to standard error only: for what another process has logged.
void echo(std::string_view message);
void info(std::string_view message);
void error(std::string_view message);

}  // namespace ajeeb::log
