// For LD_PRELOAD: a tired SD card. While the file that AJEEB_SLOW_DISK names exists, each fsync
// takes a second and a half, and first adds a byte to that file.

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's name is reserved.
extern "C" int fsync(int descriptor) {
  const char* const name = std::getenv("AJEEB_SLOW_DISK");
  if (const int mark = name == nullptr ? -1 : open(name, O_WRONLY | O_APPEND); mark >= 0) {
    if (write(mark, "x", 1) == 1) usleep(1'500'000);
    close(mark);
  }
  return static_cast<int>(syscall(SYS_fsync, descriptor));
}
