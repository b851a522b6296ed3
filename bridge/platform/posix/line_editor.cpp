#include <histedit.h>

#include <clocale>
#include <cwchar>
#include <deque>
#include <iostream>
#include <optional>

#include "bridge/platform/job_control.hpp"
#include "bridge/platform/log.hpp"
#include "bridge/platform/prompt.hpp"
#include "bridge/platform/standard_streams.hpp"

namespace ajeeb::platform {
namespace {

/// Rebuilds the typed line from the keys, understanding only typing and erasing. Any other editing
/// key stays in the line, so that it cannot be mistaken for a command.
BackgroundReader::Preview gathering_lines(const BackgroundReader::Preview& preview) {
  return [preview, line = std::make_shared<std::string>()](const std::string& keys) {
    for (const char key : keys) {
      if (key == '\r' || key == '\n') {
        preview(std::exchange(*line, {}));
      } else if (key == '\x15') {  // Ctrl-U
        line->clear();
      } else if (key != '\x7F' && key != '\b') {
        *line += key;
      } else if (!line->empty()) {
        line->pop_back();
      }
    }
  };
}

/// libedit waits for a key inside `el_gets`, so the event loop is run from there.
class LineEditor final : public Prompt {
 public:
  explicit LineEditor(EventLoop& loop) : loop_(loop) {
    constexpr int remembered_lines = 500;
    std::setlocale(LC_CTYPE, "");
    editor_.reset(el_init("ajeeb", stdin, stdout, stderr));
    if (!editor_ || !history_) throw std::runtime_error("cannot set up line editing");
    HistEvent event{};
    history(history_.get(), &event, H_SETSIZE, remembered_lines);
    history(history_.get(), &event, H_SETUNIQUE, 1);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(
        editor_.get(), EL_PROMPT, +[](EditLine*) { return "> "; });
    el_set(editor_.get(), EL_CLIENTDATA, this);
    el_wset(editor_.get(), EL_GETCFN, &LineEditor::give_key);
  }

  void run(const Receiver& receiver, const BackgroundReader::Preview& preview,
           const std::function<bool()>& done) override {
    const BackgroundReader keys(loop_, BackgroundReader::standard_input,
                                {[this](const std::string& bytes) { decode(bytes); },
                                 [this](const std::string&) { keys_ended_ = true; }},
                                BackgroundReader::Unit::bytes, gathering_lines(preview));
    const std::shared_ptr<void> continuing = on_continue(loop_, [this] { take_terminal_again(); });
    const log::Diversion diversion([this](std::string_view text) { print(text); });
    done_ = done;
    while (const std::optional<std::string> line = read_line()) receiver.on_line(*line);
    if (failure_) std::rethrow_exception(failure_);
    receiver.on_end("end of input");
    loop_.run_until(done);
  }

  void print(std::string_view text) override {
    if (editing_) std::cout << erase_line;
    std::cout << text << std::endl;
    if (editing_) el_set(editor_.get(), EL_REFRESH);
  }

 private:
  static constexpr std::string_view erase_line = "\r\x1b[K";

  void take_terminal_again() {
    if (!editing_) return;
    el_set(editor_.get(), EL_PREP_TERM, 0);
    el_set(editor_.get(), EL_PREP_TERM, 1);
    std::cout << erase_line << std::flush;
    el_set(editor_.get(), EL_REFRESH);
  }

  std::optional<std::string> read_line() {
    int length = 0;
    editing_ = true;
    const char* const read = el_gets(editor_.get(), &length);
    editing_ = false;
    // A line that was cut short is not what the person meant to enter.
    if (read == nullptr || !std::string_view(read).ends_with('\n')) {
      std::cout << erase_line << std::flush;
      return std::nullopt;
    }
    std::string line(read);
    line.pop_back();
    HistEvent event{};
    if (!line.empty()) history(history_.get(), &event, H_ENTER, line.c_str());
    return line;
  }

  void decode(std::string_view bytes) {
    for (const char byte : bytes) {
      wchar_t key = 0;
      const std::size_t used = std::mbrtowc(&key, &byte, 1, &decoding_);
      if (used == 1) keys_.push_back(key);
      if (used == static_cast<std::size_t>(-1)) decoding_ = {};
    }
  }

  /// Returns 1 with a key, or 0 to end the input. No exception may pass through libedit.
  static int give_key(EditLine* editor, wchar_t* key) {
    LineEditor* self = nullptr;
    el_get(editor, EL_CLIENTDATA, &self);
    try {
      self->loop_.run_until(
          [self] { return !self->keys_.empty() || self->keys_ended_ || self->done_(); });
      if (self->keys_.empty() || self->done_()) return 0;
    } catch (...) {
      self->failure_ = std::current_exception();
      return 0;
    }
    *key = self->keys_.front();
    self->keys_.pop_front();
    return 1;
  }

  EventLoop& loop_;
  std::unique_ptr<History, void (*)(History*)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{nullptr, el_end};
  std::function<bool()> done_;
  std::deque<wchar_t> keys_;
  std::mbstate_t decoding_{};
  std::exception_ptr failure_;
  bool keys_ended_ = false;
  bool editing_ = false;
};

}  // namespace

std::unique_ptr<Prompt> make_line_editor(EventLoop& loop) {
  return std::make_unique<LineEditor>(loop);
}

}  // namespace ajeeb::platform
