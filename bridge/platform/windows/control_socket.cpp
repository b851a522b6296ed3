// The socket is a named pipe, and the file at its path holds the pipe's name.

#include "bridge/platform/control_socket.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/windows/overlapped_ptr.hpp>
#include <boost/asio/windows/stream_handle.hpp>
#include <fstream>
#include <list>

#include "bridge/platform/files.hpp"
#include "bridge/platform/stream_channel.hpp"
#include "bridge/platform/windows/named_pipe.hpp"

namespace ajeeb::platform {

using Pipe = boost::asio::windows::stream_handle;

class ControlListener::Acceptor : public std::enable_shared_from_this<Acceptor> {
 public:
  Acceptor(EventLoop& loop, std::function<void(const Accept&)> on_caller)
      : loop_(loop), pause_(loop), on_caller_(std::move(on_caller)) {}

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Each caller takes one instance of the pipe, and several may call before the loop next runs.
  void fill_backlog() {
    constexpr std::size_t backlog = 16;
    while (waiting_.size() < backlog)
      await_caller(
          waiting_.emplace(waiting_.end(), loop_.context(), windows::make_pipe(name_).release()));
  }

 private:
  using Instance = std::list<Pipe>::iterator;

  void await_caller(Instance pipe) {
    boost::asio::windows::overlapped_ptr call(
        loop_.context(),
        [weak = weak_from_this(), pipe](const boost::system::error_code& error, std::size_t) {
          if (const auto self = weak.lock()) self->on_call(pipe, !error);
        });
    const DWORD outcome = ConnectNamedPipe(pipe->native_handle(), call.get()) != 0
                              ? ERROR_IO_PENDING
                              : GetLastError();
    if (outcome == ERROR_IO_PENDING) {
      call.release();
    } else {
      const int error = outcome == ERROR_PIPE_CONNECTED ? 0 : static_cast<int>(outcome);
      call.complete({error, boost::system::system_category()}, 0);
    }
  }

  void on_call(Instance instance, bool connected) {
    Pipe pipe = std::move(*instance);
    waiting_.erase(instance);
    keep_listening();
    if (!connected) return;
    on_caller_([&](Receiver receiver) {
      return std::make_unique<StreamChannel<Pipe>>(std::move(pipe), std::move(receiver));
    });
  }

  void keep_listening() {
    try {
      fill_backlog();
    } catch (const std::system_error&) {  // Such as too many handles.
      pause_.start(Milliseconds(200), [this] { keep_listening(); });
    }
  }

  EventLoop& loop_;
  Timer pause_;
  std::function<void(const Accept&)> on_caller_;
  std::string name_ = windows::fresh_pipe_name();
  std::list<Pipe> waiting_;
};

ControlListener::ControlListener(EventLoop& loop, const std::filesystem::path& path,
                                 std::function<void(const Accept&)> on_caller)
    : acceptor_(std::make_shared<Acceptor>(loop, std::move(on_caller))), path_(path) {
  acceptor_->fill_backlog();
  replace_file(path, acceptor_->name(), Durability::survives_kill);
}

ControlListener::~ControlListener() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

std::unique_ptr<Channel> connect_to_control(EventLoop& loop, const std::filesystem::path& path,
                                            Receiver receiver) {
  std::string name;
  std::ifstream(path) >> name;
  windows::Handle pipe =
      windows::is_pipe_name(name) ? windows::open_pipe(name, FILE_FLAG_OVERLAPPED) : nullptr;
  if (!pipe) return nullptr;
  return std::make_unique<StreamChannel<Pipe>>(Pipe(loop.context(), pipe.release()),
                                               std::move(receiver));
}

}  // namespace ajeeb::platform
