#pragma once

#include "bridge/platform/scheduler.hpp"

namespace boost::asio {
class io_context;
}

namespace ajeeb::platform {

/// Handles events one at a time. The bridge's logic runs on the main thread's loop, and what must
/// never wait for that logic has a loop of its own. Only this folder and net/ include Asio.
class EventLoop final : public Scheduler {
 public:
  /// Only the main loop hears that the process is asked to end.
  enum class Role : bool { main, helper };

  explicit EventLoop(Role role = Role::main);
  ~EventLoop() override;

  [[nodiscard]] std::shared_ptr<void> after(Milliseconds delay, Action action) override;
  /// The only member that another thread may call.
  void post(Action action);

  /// Handles events until `done`. Returns false if the process was asked to end first, as by
  /// Ctrl-C. Not to be called from an event.
  bool run_until(const std::function<bool()>& done);
  /// The same, but also gives up after `limit`.
  bool run_until(const std::function<bool()>& done, Milliseconds limit);

  [[nodiscard]] bool interrupted() const;
  [[nodiscard]] boost::asio::io_context& context();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ajeeb::platform
