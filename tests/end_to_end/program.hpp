#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/files.hpp"

namespace ajeeb::test {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

struct Outcome {
  int status;
  std::string output;
  std::string errors;
};

/// A running program, with the test at its standard streams. It is killed at the end. Whatever
/// waits throws if the program ends first, or takes minutes.
class Program {
 public:
  enum class Streams : std::uint8_t { pipes, terminal };

  explicit Program(const Words& command, Streams streams = Streams::pipes);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// In one write, with each ';' a line feed, and another at the end.
  void send(std::string lines) const;
  void write(const std::string& bytes) const;
  /// What is printed from here up to the end of the next line that begins with `start`.
  std::string read_through(const std::string& start);
  /// Only that line.
  std::string await(const std::string& start);
  /// What is printed from here up to the end of the next `text`.
  std::string read_until(const std::string& text);
  /// Waits until it has closed its output.
  void read_to_end();

  /// Closes its input, and waits for it to end. The output is what has not been read.
  Outcome finish();
  void signal(int number) const;
  // For a terminal: whether it gathers and echoes lines itself.
  void set_line_mode() const;
  [[nodiscard]] bool in_line_mode() const;
  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string errors() const { return contents_of(folder_ / "errors"); }

 private:
  bool read_more();

  TempFolder folder_;
  pid_t id_ = 0;
  int input_ = -1;
  int output_ = -1;
  std::string unread_;
};

Outcome run(const Words& command, const std::string& input = "");

// Of a running process.
[[nodiscard]] double processor_seconds(pid_t id);
[[nodiscard]] long resident_kilobytes(pid_t id);

/// The last line of a text that ends with a line feed.
[[nodiscard]] std::string last_line(const std::string& text);
/// The word after the last `marker`.
[[nodiscard]] std::string word_after(const std::string& text, const std::string& marker);

}  // namespace ajeeb::test
