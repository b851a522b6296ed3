// This process's signals, program, command lines and descriptors.

#include <poll.h>
#include <unistd.h>

#include <boost/program_options/parsers.hpp>
#include <cerrno>
#include <csignal>

#include "bridge/platform/native.hpp"

namespace ajeeb::platform::native {
namespace {

/// Repeats a read or write that was interrupted, or that found a non-blocking descriptor not ready.
template <class Call>
std::size_t persist(int descriptor, short event, Call call) {
  while (true) {
    const ssize_t count = call();
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN) return 0;
    pollfd waited{descriptor, event, 0};
    poll(&waited, 1, -1);
  }
}

}  // namespace

// A closed pipe, or a limit on a file's size, is reported by the write instead.
void prepare_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

std::filesystem::path this_program() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

bool is_program(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::vector<std::string> split_command(const std::string& text) {
  return boost::program_options::split_unix(text);
}

std::size_t read_some(int descriptor, std::span<char> block) {
  return persist(descriptor, POLLIN, [&] { return read(descriptor, block.data(), block.size()); });
}

std::size_t write_some(int descriptor, std::string_view bytes) {
  return persist(descriptor, POLLOUT,
                 [&] { return write(descriptor, bytes.data(), bytes.size()); });
}

bool reader_has_gone(int descriptor) {
  pollfd state{descriptor, 0, 0};
  return poll(&state, 1, 0) > 0;
}

}  // namespace ajeeb::platform::native
