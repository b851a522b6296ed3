#pragma once

#include "bridge/platform/scheduler.hpp"

namespace boost::asio {
class io_context;
}

namespace ajeeb::platform {

/// Handles events one at a time. The bridge's logic runs on the main thread's loop, and a part that
/// must never wait for that logic, such as the emergency stop, has a helper loop. Only this folder
/// and net/ include Asio.
class EventLoop final : public Scheduler {
 public:
  /// Only the main loop receives SIGINT and SIGTERM.
  enum class Role : bool { main, helper };

  explicit EventLoop(Role role = Role::main);
  ~EventLoop() override;

  [[nodiscard]] std::shared_ptr<void> after(Milliseconds delay, Action action) override;
  /// The only member that another thread may call.
  void post(Action action);

  /// Handles events until `done`. Returns false if the process was asked to end first, as by
  /// Ctrl-C. It must not be called from an event handler.
  bool run_until(const std::function<bool()>& done);
  /// The same, but also gives up after `limit`.
  bool run_until(const std::function<bool()>& done, Milliseconds limit);

  [[nodiscard]] bool interrupted() const;
  /// Lets the main loop run again after Ctrl-C, to finish up. Another Ctrl-C interrupts that too.
  void clear_interruption();
  [[nodiscard]] boost::asio::io_context& context();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ajeeb::platform
