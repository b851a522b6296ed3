#include "bridge/platform/prompt.hpp"

#include <iostream>

#include "bridge/platform/log.hpp"
#include "bridge/platform/native.hpp"
#include "bridge/platform/terminal.hpp"

namespace ajeeb::platform {
namespace {

class PlainPrompt final : public Prompt {
 public:
  explicit PlainPrompt(EventLoop& loop) : loop_(loop) {}

  void run(const Receiver& receiver, const BackgroundReader::Preview& preview,
           const std::function<bool()>& done) override {
    const BackgroundReader input(loop_, BackgroundReader::standard_input, receiver,
                                 BackgroundReader::Unit::lines, preview);
    loop_.run_until(done);
  }

  void print(std::string_view text) override { std::cout << text << std::endl; }

 private:
  EventLoop& loop_;
};

}  // namespace

std::unique_ptr<Prompt> make_prompt(EventLoop& loop) {
#ifdef AJEEB_LIBEDIT
  if (is_interactive()) return make_line_editor(loop);
#else
  // A Windows console edits lines by itself.
  if (is_interactive() && !native::is_windows)
    log::info("There is no line editing: this build was made without libedit.");
#endif
  return std::make_unique<PlainPrompt>(loop);
}

}  // namespace ajeeb::platform
