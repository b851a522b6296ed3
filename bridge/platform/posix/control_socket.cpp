#include "bridge/platform/control_socket.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>

#include "bridge/platform/stream_channel.hpp"

namespace ajeeb::platform {
namespace {

namespace fs = std::filesystem;
using Local = boost::asio::local::stream_protocol;
using Error = boost::system::error_code;

bool peer_is_this_user(Local::socket& socket) {
#ifdef __linux__
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket.native_handle(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         peer.uid == geteuid();
#else
  uid_t user = 0;
  gid_t group = 0;
  return getpeereid(socket.native_handle(), &user, &group) == 0 && user == geteuid();
#endif
}

/// A socket's address holds only about 100 bytes, so a longer path is reached through a descriptor
/// of its folder.
template <class Use>
void with_endpoint(const fs::path& path, Use use) {
  if (path.native().size() < sizeof(sockaddr_un::sun_path))
    return use(Local::endpoint(path.native()));
  const int folder = open(path.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  use(Local::endpoint("/proc/self/fd/" + std::to_string(folder) + '/' + path.filename().native()));
  close(folder);
}

}  // namespace

class ControlListener::Acceptor : public std::enable_shared_from_this<Acceptor> {
 public:
  Acceptor(EventLoop& loop, const fs::path& path, std::function<void(const Accept&)> on_caller)
      : acceptor_(loop.context(), Local()), pause_(loop), on_caller_(std::move(on_caller)) {
    Error error = boost::asio::error::not_found;
    with_endpoint(path, [&](const Local::endpoint& endpoint) { acceptor_.bind(endpoint, error); });
    if (error)
      throw std::runtime_error("cannot make the socket " + path.string() + ": " + error.message());
    // Nobody can connect before `listen`.
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    acceptor_.listen();
  }

  void accept() {
    acceptor_.async_accept([self = shared_from_this()](const Error& error, Local::socket socket) {
      self->on_accept(error, socket);
    });
  }

  void close() {
    Error ignored;
    acceptor_.close(ignored);
    pause_.cancel();
  }

 private:
  void on_accept(const Error& error, Local::socket& socket) {
    if (!acceptor_.is_open()) return;
    // After an error such as too many open files, retrying at once would be a busy loop.
    if (error) return pause_.start(Milliseconds(200), [this] { accept(); });
    if (peer_is_this_user(socket)) {
      on_caller_([&](Receiver receiver) {
        return std::make_unique<StreamChannel<Local::socket>>(std::move(socket),
                                                              std::move(receiver));
      });
    }
    accept();
  }

  Local::acceptor acceptor_;
  Timer pause_;
  std::function<void(const Accept&)> on_caller_;
};

ControlListener::ControlListener(EventLoop& loop, const fs::path& path,
                                 std::function<void(const Accept&)> on_caller)
    : path_(path) {
  fs::remove(path);
  acceptor_ = std::make_shared<Acceptor>(loop, path, std::move(on_caller));
  acceptor_->accept();
}

ControlListener::~ControlListener() {
  acceptor_->close();
  std::error_code ignored;
  fs::remove(path_, ignored);
}

std::unique_ptr<Channel> connect_to_control(EventLoop& loop, const fs::path& path,
                                            Receiver receiver) {
  Local::socket socket(loop.context());
  Error error = boost::asio::error::not_found;
  with_endpoint(path, [&](const Local::endpoint& endpoint) { socket.connect(endpoint, error); });
  if (error || !peer_is_this_user(socket)) return nullptr;
  return std::make_unique<StreamChannel<Local::socket>>(std::move(socket), std::move(receiver));
}

}  // namespace ajeeb::platform
