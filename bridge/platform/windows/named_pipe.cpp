#include "bridge/platform/windows/named_pipe.hpp"

#include <aclapi.h>
#include <fmt/core.h>
#include <sddl.h>

#include <random>

#include "bridge/platform/windows/user.hpp"

namespace ajeeb::platform::windows {
namespace {

constexpr std::string_view pipe_prefix = R"(\\.\pipe\ajeeb-)";

bool is_of_this_user(HANDLE pipe) {
  PSID owner = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (GetSecurityInfo(pipe, SE_KERNEL_OBJECT, OWNER_SECURITY_INFORMATION, &owner, nullptr, nullptr,
                      nullptr, &descriptor) != ERROR_SUCCESS)
    return false;
  const LocalMemory held(descriptor, LocalFree);
  return owner != nullptr && name_of_user(owner) == this_user();
}

}  // namespace

std::string fresh_pipe_name() {
  std::random_device random;
  return fmt::format("{}{:08x}{:08x}{:08x}{:08x}", pipe_prefix, random(), random(), random(),
                     random());
}

bool is_pipe_name(std::string_view name) {
  return name.starts_with(pipe_prefix) &&
         name.find_first_not_of("0123456789abcdef", pipe_prefix.size()) == std::string_view::npos;
}

Handle make_pipe(const std::string& name) {
  constexpr DWORD buffer_size = 1 << 16;
  const std::wstring user = this_user();
  const std::wstring rules = L"O:" + user + L"D:P(A;;GA;;;" + user + L")";
  SECURITY_ATTRIBUTES security{.nLength = sizeof security};
  if (ConvertStringSecurityDescriptorToSecurityDescriptorW(
          rules.c_str(), SDDL_REVISION_1, &security.lpSecurityDescriptor, nullptr) == 0)
    throw std::system_error(last_error(), "cannot keep a pipe private");
  const LocalMemory held(security.lpSecurityDescriptor, LocalFree);
  Handle pipe = own(CreateNamedPipeW(
      widened(name).c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED, PIPE_REJECT_REMOTE_CLIENTS,
      PIPE_UNLIMITED_INSTANCES, buffer_size, buffer_size, 0, &security));
  if (!pipe) throw std::system_error(last_error(), "cannot make a pipe");
  return pipe;
}

Handle open_pipe(const std::string& name, DWORD flags) {
  // The listener may learn who this is, but not act as them.
  Handle pipe = own(CreateFileW(widened(name).c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                OPEN_EXISTING,
                                flags | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, nullptr));
  return pipe && is_of_this_user(pipe.get()) ? std::move(pipe) : nullptr;
}

}  // namespace ajeeb::platform::windows
