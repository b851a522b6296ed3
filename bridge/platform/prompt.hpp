#pragma once

#include "bridge/platform/standard_streams.hpp"

namespace ajeeb::platform {

/// Reads lines from standard input, and prints text to standard output. On a terminal the user can
/// edit the line and recall earlier ones, and printed text appears above it.
class Prompt {
 public:
  virtual ~Prompt() = default;

  /// Runs the event loop until `done`, or until the process is asked to end. `preview` sees each
  /// line that was typed without editing, even while output to the terminal is blocked.
  virtual void run(const Receiver& receiver, const BackgroundReader::Preview& preview,
                   const std::function<bool()>& done) = 0;
  /// Prints `text` and a line feed.
  virtual void print(std::string_view text) = 0;
};

[[nodiscard]] std::unique_ptr<Prompt> make_prompt(EventLoop& loop);

/// Needs a terminal, and is defined only in a build with libedit.
[[nodiscard]] std::unique_ptr<Prompt> make_line_editor(EventLoop& loop);

}  // namespace ajeeb::platform
