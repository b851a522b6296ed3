#include "bridge/net/tcp.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "bridge/platform/stream_channel.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::net {
namespace {

using boost::asio::ip::tcp;

class TcpConnection final : public platform::Channel {
 public:
  TcpConnection(platform::EventLoop& loop, const std::string& host, std::uint16_t port,
                platform::Receiver receiver)
      : resolver_(loop.context()),
        socket_(std::make_shared<tcp::socket>(loop.context())),
        receiver_(std::move(receiver)) {
    resolver_.async_resolve(
        host, std::to_string(port),
        [this, alive = std::weak_ptr(alive_)](const Failure& error, const auto& addresses) {
          if (!alive.expired()) error ? fail(error) : connect(addresses);
        });
  }
  ~TcpConnection() override {
    Failure ignored;
    socket_->close(ignored);
  }

  void write(std::string_view bytes) override {
    if (open_) return open_->write(bytes);
    waiting_ += bytes;
  }

 private:
  using Failure = boost::system::error_code;

  void connect(const tcp::resolver::results_type& addresses) {
    boost::asio::async_connect(*socket_, addresses,
                               [this, alive = std::weak_ptr(alive_), socket = socket_](
                                   Failure error, const tcp::endpoint&) {
                                 if (alive.expired()) return;
                                 if (error) return fail(error);
                                 socket->set_option(tcp::no_delay(true), error);
                                 open_ = std::make_unique<platform::StreamChannel<tcp::socket>>(
                                     std::move(*socket), receiver_);
                                 open_->write(waiting_);
                               });
  }

  /// The receiver's callbacks may destroy this object.
  void fail(const Failure& error) { std::exchange(receiver_.on_end, {})(error.message()); }

  std::shared_ptr<void> alive_ = std::make_shared<int>();
  tcp::resolver resolver_;
  std::shared_ptr<tcp::socket> socket_;
  platform::Receiver receiver_;
  std::string waiting_;
  std::unique_ptr<platform::Channel> open_;
};

}  // namespace

std::optional<Authority> parse_authority(std::string_view text) {
  Authority authority;
  if (const std::size_t colon = text.rfind(':');
      colon != std::string_view::npos && !text.ends_with(']')) {
    const auto port = text::to_integer(text.substr(colon + 1));
    if (!port || !std::in_range<std::uint16_t>(*port)) return std::nullopt;
    authority.port = static_cast<std::uint16_t>(*port);
    text = text.substr(0, colon);
  }
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  authority.name = text::lower(text);
  return authority;
}

std::unique_ptr<platform::Channel> dial(platform::EventLoop& loop, const std::string& host,
                                        std::uint16_t port, platform::Receiver receiver) {
  return std::make_unique<TcpConnection>(loop, host, port, std::move(receiver));
}

}  // namespace ajeeb::net
