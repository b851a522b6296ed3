#include "bridge/platform/windows/user.hpp"

#include <sddl.h>

#include <array>

namespace ajeeb::platform::windows {

std::wstring name_of_user(PSID user) {
  wchar_t* text = nullptr;
  if (ConvertSidToStringSidW(user, &text) == 0)
    throw std::system_error(last_error(), "cannot name a user");
  const LocalMemory held(text, LocalFree);
  return text;
}

std::wstring user_of_process(HANDLE process) {
  HANDLE token = nullptr;
  OpenProcessToken(process, TOKEN_QUERY, &token);
  const Handle held = own(token);
  struct {
    TOKEN_USER user;
    std::array<BYTE, SECURITY_MAX_SID_SIZE> room;
  } facts{};
  DWORD size = 0;
  if (GetTokenInformation(token, TokenUser, &facts, sizeof facts, &size) == 0)
    throw std::system_error(last_error(), "cannot tell which user runs a process");
  return name_of_user(facts.user.User.Sid);
}

}  // namespace ajeeb::platform::windows
