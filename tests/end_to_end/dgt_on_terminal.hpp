#pragma once

#include <mutex>
#include <thread>

#include "tests/bridge/sensor/dgt_stand_in.hpp"
#include "tests/support/pseudo_terminal.hpp"

namespace ajeeb::test {

/// The stand-in for a DGT board, behind a pseudo-terminal.
class DgtOnTerminal {
 public:
  [[nodiscard]] const std::string& port() const { return cable_.port(); }
  void show(const games::Layout& layout) {
    const std::lock_guard lock(mutex_);
    cable_.send(board_.show(layout));
  }

 private:
  void answer(const std::stop_token& ending) {
    while (!ending.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      const std::lock_guard lock(mutex_);
      cable_.send(board_.receive(cable_.receive()));
    }
  }

  PseudoTerminal cable_;
  DgtStandIn board_;
  std::mutex mutex_;
  std::jthread answering_{[this](const std::stop_token& ending) { answer(ending); }};
};

}  // namespace ajeeb::test
