// GCC 12's std::filesystem::path writes its text as UTF-8, but reads it with the C runtime's
// `mbrtowc`, which knows no UTF-8. So the linker is told to call this in its place.

#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cwchar>
#include <utility>

extern "C" std::size_t read_utf8_character(wchar_t* wide, const char* bytes, std::size_t size,
                                           std::mbstate_t* state) asm("__wrap_mbrtowc");

// The second half of a surrogate pair waits in `state`, and is given for the last byte.
std::size_t read_utf8_character(wchar_t* wide, const char* bytes, std::size_t size,
                                std::mbstate_t* state) {
  if (bytes == nullptr || size == 0) return bytes == nullptr ? 0 : static_cast<std::size_t>(-2);
  const auto lead = static_cast<unsigned char>(*bytes);
  std::array<wchar_t, 2> units = {lead, 0};
  std::size_t length = 1;
  if (state != nullptr && *state != 0) {
    units[0] = static_cast<wchar_t>(std::exchange(*state, 0));
  } else if (lead >= 0x80) {
    length = std::min(static_cast<std::size_t>(std::countl_one(lead)), size);
    const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes,
                                          static_cast<int>(length), units.data(), 2);
    if (count == 0) {  // Latin-1, as everywhere.
      units[0] = lead;
      length = 1;
    } else if (count == 2 && state != nullptr) {
      *state = units[1];
      --length;
    }
  }
  if (wide != nullptr) *wide = units[0];
  return units[0] == 0 ? 0 : length;
}
