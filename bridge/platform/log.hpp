#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace ajeeb::log {

/// While a Session exists, the log goes to standard error and to a file, if that can be opened.
/// Each is written by a background thread, and the destructor waits for the queued lines. Standard
/// output is never used, because it may belong to a GUI.
class Session {
 public:
  explicit Session(const std::filesystem::path& file);
  ~Session();
};

/// While a Diversion exists, messages go to `show` instead of standard error.
class Diversion {
 public:
  explicit Diversion(std::function<void(std::string_view)> show);
  Diversion(const Diversion&) = delete;
  Diversion& operator=(const Diversion&) = delete;
  ~Diversion();
};

/// Writes to the file only.
void detail(std::string_view message);
/// Writes to standard error only, for a message that another process has already logged.
void echo(std::string_view message);
void info(std::string_view message);
void error(std::string_view message);

}  // namespace ajeeb::log
