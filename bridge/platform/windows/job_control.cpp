#include "bridge/platform/job_control.hpp"

namespace ajeeb::platform {

// NOLINTBEGIN(performance-unnecessary-value-param): the POSIX side keeps the action.
std::shared_ptr<void> on_suspend_request(EventLoop& /*loop*/, Scheduler::Action /*action*/) {
  return nullptr;
}

std::shared_ptr<void> on_continue(EventLoop& /*loop*/, Scheduler::Action /*action*/) {
  return nullptr;
}
// NOLINTEND(performance-unnecessary-value-param)

void suspend_process() {}

}  // namespace ajeeb::platform
