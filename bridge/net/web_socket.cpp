#include "bridge/net/web_socket.hpp"

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>

namespace ajeeb::net {
namespace {

namespace beast = boost::beast;

/// Pending operations keep this object alive after its owner has released it.
class WebSocketStream : public std::enable_shared_from_this<WebSocketStream> {
 public:
  WebSocketStream(beast::tcp_stream stream, std::shared_ptr<void> ticket,
                  platform::Receiver receiver)
      : socket_(std::move(stream)), ticket_(std::move(ticket)), receiver_(std::move(receiver)) {}

  void accept(const beast::http::request<beast::http::empty_body>& request) {
    using std::chrono::seconds;
    socket_.next_layer().expires_never();
    // A silent peer is pinged halfway to the idle timeout.
    socket_.set_option(beast::websocket::stream_base::timeout{
        .handshake_timeout = seconds(10), .idle_timeout = seconds(60), .keep_alive_pings = true});
    socket_.read_message_max(WebServer::largest_binary);
    socket_.auto_fragment(false);
    socket_.async_accept(request, [self = shared_from_this()](const beast::error_code& error) {
      if (error) return self->end(error);
      self->writing_ = false;
      self->write_next();
      self->read();
    });
  }

  void send(WebSocket::Text text, const std::string& topic) {
    constexpr std::size_t most_unsent = 256;
    constexpr std::size_t most_unsent_bytes = 64 << 20;
    std::size_t bytes = 0;
    for (Unsent& waiting : unsent_) {
      bytes += waiting.text->size();
      if (topic.empty() || waiting.topic != topic) continue;
      waiting.text = std::move(text);
      return;
    }
    if (unsent_.size() == most_unsent || bytes > most_unsent_bytes) return shut();
    unsent_.push_back({topic, std::move(text)});
    if (!writing_) write_next();
  }

  void close() {
    closed_ = true;
    shut();
  }

 private:
  struct Unsent {
    std::string topic;
    WebSocket::Text text;
  };

  void shut() { socket_.next_layer().close(); }

  void end(const beast::error_code& error) const {
    if (!closed_) receiver_.on_end(error.message());
  }

  void read() {
    socket_.async_read_some(
        buffer_, 0, [self = shared_from_this()](const beast::error_code& error, std::size_t) {
          error || self->closed_ ? self->end(error) : self->on_read();
        });
  }

  void on_read() {
    if (socket_.got_text() && buffer_.size() > WebServer::largest_text) {
      return socket_.async_close(beast::websocket::close_code::too_big,
                                 [self = shared_from_this()](const beast::error_code&) {
                                   self->end(beast::websocket::error::message_too_big);
                                 });
    }
    if (socket_.is_message_done())
      receiver_.on_line(beast::buffers_to_string(std::exchange(buffer_, {}).data()));
    read();
  }

  // A failed write is not reported: the reading side learns of the same end.
  void write_next() {
    writing_ = !unsent_.empty();
    if (!writing_) return;
    const WebSocket::Text text = std::move(unsent_.front().text);
    unsent_.pop_front();
    socket_.async_write(
        boost::asio::buffer(*text),
        [self = shared_from_this(), text](const beast::error_code& error, std::size_t) {
          if (!error) self->write_next();
        });
  }

  beast::websocket::stream<beast::tcp_stream, false> socket_;
  std::shared_ptr<void> ticket_;
  platform::Receiver receiver_;
  beast::flat_buffer buffer_;
  std::deque<Unsent> unsent_;
  bool writing_ = true;  ///< The handshake counts as the first write.
  bool closed_ = false;
};

class OpenWebSocket final : public WebSocket {
 public:
  explicit OpenWebSocket(std::shared_ptr<WebSocketStream> stream) : stream_(std::move(stream)) {}
  ~OpenWebSocket() override { stream_->close(); }

  void send(Text text, const std::string& topic) override { stream_->send(std::move(text), topic); }

 private:
  std::shared_ptr<WebSocketStream> stream_;
};

}  // namespace

std::unique_ptr<WebSocket> accept_web_socket(
    beast::tcp_stream stream, const beast::http::request<beast::http::empty_body>& request,
    std::shared_ptr<void> ticket, platform::Receiver receiver) {
  const auto socket =
      std::make_shared<WebSocketStream>(std::move(stream), std::move(ticket), std::move(receiver));
  socket->accept(request);
  return std::make_unique<OpenWebSocket>(socket);
}

}  // namespace ajeeb::net
