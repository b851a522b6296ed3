#pragma once

#include <deque>

#include "bridge/platform/standard_streams.hpp"
#include "bridge/teach/draft_file.hpp"
#include "bridge/teach/teach_session.hpp"
#include "calibration/lesson.hpp"

namespace ajeeb::teach {

/// A lesson, taken at the keyboard. Each step is saved as it is accepted.
class TeachConsole {
 public:
  /// `loaded` is what the lesson began with.
  TeachConsole(platform::EventLoop& loop, TeachSession& session, calibration::Lesson& lesson,
               DraftFile& file, const calibration::Draft& loaded);

  /// Until `q`, Ctrl-C or the end of input. Throws std::runtime_error.
  void run();

 private:
  void on_bytes(const std::string& bytes);
  /// Nothing at the end.
  std::optional<char> next_key();
  std::string read_name();
  void execute(char key);
  bool try_jog(char key);
  void aim(JogController::Way way);
  void stop();
  void notice_pause();
  bool save();
  /// Returns false if the process was asked to end first.
  bool await_arm();
  void prompt();
  void leave();

  platform::EventLoop& loop_;
  TeachSession& session_;
  JogController& jog_controller_;
  calibration::Lesson& lesson_;
  DraftFile& file_;

  calibration::Degrees step_ = 2;
  std::string prompted_;
  std::string on_disk_;
  std::deque<char> keys_;
  bool paused_ = true;
  bool input_ended_ = false;
  std::shared_ptr<void> terminal_;
  platform::BackgroundReader input_;
};

}  // namespace ajeeb::teach
