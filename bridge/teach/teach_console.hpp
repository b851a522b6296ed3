#pragma once

#include <deque>

#include "bridge/platform/standard_streams.hpp"
#include "bridge/teach/teach_session.hpp"

namespace ajeeb::teach {

/// A lesson, taken at the keyboard.
class TeachConsole {
 public:
  TeachConsole(platform::EventLoop& loop, TeachSession& session);

  /// Until `q`, Ctrl-C or the end of input. Throws std::runtime_error.
  void run();

 private:
  void on_bytes(const std::string& bytes);
  /// Nothing at the end.
  std::optional<char> next_key();
  std::string read_name();
  void execute(char key);
  bool is_repeated_enter(char key);
  [[nodiscard]] std::optional<host::TeachAction> action_for(char key);
  void stop();
  /// Returns false if the process was asked to end first.
  bool await_arm();
  void print_keys() const;
  [[nodiscard]] std::string pause_text() const;
  void prompt();
  void leave();

  platform::EventLoop& loop_;
  TeachSession& session_;
  host::Teacher& teacher_;
  const calibration::Lesson& lesson_;

  double step_ = 2;
  std::string prompted_;
  std::deque<char> keys_;
  platform::Timer repeat_guard_;  ///< While it runs, Enter is taken for a repeat and ignored.
  bool woken_ = false;
  bool input_ended_ = false;
  std::shared_ptr<void> terminal_;
  platform::BackgroundReader input_;
};

}  // namespace ajeeb::teach
