#include "tests/end_to_end/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "engine/text/words.hpp"

namespace ajeeb::test {
namespace {

constexpr int patience_milliseconds = 300'000;

std::array<int, 2> make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  return ends;
}

/// The test's end of a new pseudo-terminal, and the program's.
std::array<int, 2> make_terminal() {
  const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  const winsize size{.ws_row = 40, .ws_col = 100};
  if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0 ||
      ioctl(master, TIOCSWINSZ, &size) != 0)
    throw std::runtime_error("cannot make a terminal");
  return {master, open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC)};
}

int copy_of(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

}  // namespace

Program::Program(const Words& command, Streams streams) {
  std::signal(SIGPIPE, SIG_IGN);
  const bool piped = streams == Streams::pipes;
  const auto [output, its_output] = piped ? make_pipe() : make_terminal();
  const auto [its_input, input] =
      piped ? make_pipe() : std::array{copy_of(its_output), copy_of(output)};
  input_ = input;
  output_ = output;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, its_input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, its_output, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (folder_ / "errors").c_str(),
                                   O_WRONLY | O_CREAT, S_IRWXU);
  Words words = command;
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const int failure = posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(its_input);
  close(its_output);
  if (failure != 0) throw std::runtime_error("cannot start " + command[0]);
}

Program::~Program() {
  if (id_ != 0) {
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(input_);
  close(output_);
}

void Program::send(std::string lines) const {
  std::replace(lines.begin(), lines.end(), ';', '\n');
  write(lines + '\n');
}

// A program may well end without reading its input.
void Program::write(const std::string& bytes) const {
  if (::write(input_, bytes.data(), bytes.size()) < 0 && errno != EPIPE)
    throw std::runtime_error("cannot write to the program");
}

std::string Program::read_through(const std::string& start) {
  while (true) {
    const std::size_t begin = ('\n' + unread_).find('\n' + start);
    if (const std::size_t end = unread_.find('\n', begin); end != std::string::npos) {
      std::string read = unread_.substr(0, end + 1);
      unread_.erase(0, end + 1);
      return read;
    }
    if (!read_more())
      throw std::runtime_error("it ended with no '" + start + "' in:\n" + unread_ + errors());
  }
}

std::string Program::await(const std::string& start) { return last_line(read_through(start)); }

std::string Program::read_until(const std::string& text) {
  while (unread_.find(text) == std::string::npos) {
    if (!read_more())
      throw std::runtime_error("it ended with no '" + text + "' in:\n" + unread_ + errors());
  }
  std::string read = unread_.substr(0, unread_.find(text) + text.size());
  unread_.erase(0, read.size());
  return read;
}

void Program::read_to_end() {
  while (read_more()) {
  }
}

Outcome Program::finish() {
  close(std::exchange(input_, -1));
  read_to_end();
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), unread_, errors()};
}

void Program::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

void Program::set_line_mode() const {
  termios modes{};
  tcgetattr(input_, &modes);
  modes.c_lflag |= ICANON | ECHO;
  tcsetattr(input_, TCSANOW, &modes);
}

bool Program::in_line_mode() const {
  termios modes{};
  tcgetattr(input_, &modes);
  return (modes.c_lflag & ICANON) != 0;
}

bool Program::read_more() {
  pollfd readable{output_, POLLIN, 0};
  if (poll(&readable, 1, patience_milliseconds) <= 0)
    throw std::runtime_error("it is silent after:\n" + unread_ + errors());
  std::array<char, 4096> block{};
  const ssize_t count = read(output_, block.data(), block.size());
  if (count > 0) unread_.append(block.data(), static_cast<std::size_t>(count));
  return count > 0;
}

Outcome run(const Words& command, const std::string& input) {
  Program program(command);
  program.write(input);
  return program.finish();
}

double processor_seconds(pid_t id) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(id, &clock) != 0 || clock_gettime(clock, &used) != 0)
    throw std::runtime_error("cannot read a process's clock");
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

long resident_kilobytes(pid_t id) {
  const std::string status = contents_of("/proc/" + std::to_string(id) + "/status");
  return std::stol(status.substr(status.find("VmRSS:") + 6));
}

std::string last_line(const std::string& text) {
  return std::string(text::split(text::trim(text), '\n').back());
}

std::string word_after(const std::string& text, const std::string& marker) {
  const std::size_t at = text.rfind(marker);
  if (at == std::string::npos) throw std::runtime_error("no '" + marker + "' in:\n" + text);
  return std::string(text::Words(std::string_view(text).substr(at + marker.size())).next());
}

}  // namespace ajeeb::test
