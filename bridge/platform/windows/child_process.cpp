#include "bridge/platform/child_process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/windows/object_handle.hpp>
#include <boost/asio/windows/stream_handle.hpp>
#include <filesystem>

#include "bridge/platform/stream_channel.hpp"
#include "bridge/platform/windows/named_pipe.hpp"

namespace ajeeb::platform {
namespace {

using boost::asio::windows::object_handle;
using boost::asio::windows::stream_handle;
using windows::Handle;
using windows::own;
using windows::widened;

/// Quotes an argument so that the child's C runtime reads it back as one word. Backslashes are
/// special only before a quote.
std::string as_argument(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) return word;
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') text.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text.append(backslashes, '\\') + '"';
}

Handle inheritable(HANDLE handle) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                  DUPLICATE_SAME_ACCESS);
  return own(copy);
}

/// Our end of the pipe is asynchronous. The child's end blocks, as programs expect.
struct ChildPipe {
  std::string name = windows::fresh_pipe_name();
  Handle ours = windows::make_pipe(name);
  Handle theirs = inheritable(windows::open_pipe(name, 0).get());
};

/// A job object whose processes are killed when its handle is closed, or this process dies.
Handle make_job() {
  Handle job = own(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

/// This process's environment without its secrets, as the block that CreateProcessW takes. Windows
/// ignores the case of a variable's name.
std::wstring child_environment() {
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> ours(GetEnvironmentStringsW(),
                                                                          FreeEnvironmentStringsW);
  std::wstring block;
  for (const wchar_t* entry = ours.get(); *entry != L'\0'; entry += wcslen(entry) + 1) {
    const std::wstring name(entry, wcscspn(entry, L"="));
    const auto is_its_name = [&](std::string_view secret) {
      return _wcsicmp(name.c_str(), widened(std::string(secret)).c_str()) == 0;
    };
    if (std::ranges::none_of(secret_variables, is_its_name)) block.append(entry) += L'\0';
  }
  return block + L'\0';
}

/// The child inherits these handles and no others. `errors` may be null.
Handle start_in(HANDLE job, const Command& command, HANDLE input, HANDLE output, HANDLE errors) {
  std::string line = as_argument(command.program);
  for (const std::string& argument : command.arguments) line += ' ' + as_argument(argument);
  std::error_code ignored;
  // The folder may have been removed since.
  const std::wstring folder =
      std::filesystem::is_directory(command.folder, ignored) ? widened(command.folder) : L".";

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> room(size);
  STARTUPINFOEXW startup{{.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = output,
                          .hStdError = errors},
                         reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data())};
  std::vector<HANDLE> inherited = {input, output, errors};
  std::erase(inherited, nullptr);
  if (InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) == 0)
    throw std::system_error(windows::last_error(), "cannot start " + command.program);

  // The child gets a hidden console of its own, so that our Ctrl-C does not reach it.
  constexpr DWORD flags = CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT |
                          EXTENDED_STARTUPINFO_PRESENT;
  PROCESS_INFORMATION started{};
  // Without the list it would inherit every socket, so it is then not started at all.
  const bool done =
      UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                inherited.data(), inherited.size() * sizeof(HANDLE), nullptr,
                                nullptr) != 0 &&
      CreateProcessW(widened(command.program).c_str(), widened(line).data(), nullptr, nullptr, TRUE,
                     flags, child_environment().data(), folder.c_str(), &startup.StartupInfo,
                     &started) != 0;
  const std::error_code error = windows::last_error();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  if (!done) throw std::system_error(error, "cannot start " + command.program);
  AssignProcessToJobObject(job, started.hProcess);
  ResumeThread(own(started.hThread).get());
  return own(started.hProcess);
}

class Child final : public Channel {
 public:
  Child(EventLoop& loop, const Command& command, Receiver receiver, Errors errors)
      : deadline_(loop), on_end_(std::move(receiver.on_end)) {
    ChildPipe input;
    ChildPipe output;
    const Handle error_stream = inheritable(
        errors == Errors::with_output ? output.theirs.get() : GetStdHandle(STD_ERROR_HANDLE));
    process_ = std::make_shared<object_handle>(
        loop.context(),
        start_in(job_.get(), command, input.theirs.get(), output.theirs.get(), error_stream.get())
            .release());
    input_ = std::make_shared<BufferedStream<stream_handle>>(
        stream_handle(loop.context(), input.ours.release()));
    output_ = std::make_shared<BufferedStream<stream_handle>>(
        stream_handle(loop.context(), output.ours.release()));
    output_->listen({std::move(receiver.on_line), [this](const std::string&) { await_exit(); }});
  }

  ~Child() override {
    input_->close();
    output_->close();
    TerminateProcess(process_->native_handle(), EXIT_FAILURE);
  }

  void write(std::string_view bytes) override { input_->write(bytes); }

 private:
  static constexpr Milliseconds patience{500};

  /// The output closes a moment before the process has a status.
  void await_exit() {
    deadline_.start(patience, [this] { finish(); });
    process_->async_wait(
        [this, waited = std::weak_ptr(process_)](const boost::system::error_code&) {
          if (!waited.expired() && on_end_) finish();
        });
  }

  void finish() {
    constexpr DWORD first_exception = 0x80000000;
    DWORD status = STILL_ACTIVE;
    GetExitCodeProcess(process_->native_handle(), &status);
    deadline_.cancel();
    job_.reset();
    const std::string ending = status >= first_exception
                                   ? fmt::format("crashed with exception {:#x}", status)
                                   : fmt::format("exited with status {}", status);
    std::exchange(on_end_, {})(status == STILL_ACTIVE ? "closed its output" : ending);
  }

  Handle job_ = make_job();
  std::shared_ptr<object_handle> process_;
  std::shared_ptr<BufferedStream<stream_handle>> input_;
  std::shared_ptr<BufferedStream<stream_handle>> output_;
  Timer deadline_;
  std::function<void(const std::string&)> on_end_;
};

}  // namespace

std::unique_ptr<Channel> spawn(EventLoop& loop, const Command& command, Receiver receiver,
                               Errors errors) {
  check_runnable(command);
  return std::make_unique<Child>(loop, command, std::move(receiver), errors);
}

}  // namespace ajeeb::platform
