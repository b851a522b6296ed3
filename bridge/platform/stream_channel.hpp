#pragma once

#include <array>
#include <boost/asio/write.hpp>
#include <memory>

#include "bridge/platform/lines.hpp"

namespace ajeeb::platform {

/// An Asio stream and its buffers. Operations under way keep it alive after its owner has gone.
template <class Stream>
class BufferedStream : public std::enable_shared_from_this<BufferedStream<Stream>> {
 public:
  explicit BufferedStream(Stream stream) : stream_(std::move(stream)) {}

  void listen_for_bytes(ByteReceiver receiver) {
    receiver_ = std::move(receiver);
    read();
  }
  void listen(Receiver receiver) {
    listen_for_bytes(in_lines(std::move(receiver), [this] { return !closed_; }));
  }

  void write(std::string_view bytes) {
    constexpr std::size_t most_unsent = 2 * LineSplitter::longest_line;
    if (!stream_.is_open()) return;
    if (queued_.size() > most_unsent) return shut();  // The other end has stopped reading.
    queued_ += bytes;
    if (sending_.empty()) send();
  }

  [[nodiscard]] std::size_t backlog() const { return sending_.size() + queued_.size(); }

  void close() {
    closed_ = true;
    shut();
  }

 private:
  using Error = boost::system::error_code;

  void shut() {
    Error ignored;
    stream_.close(ignored);
  }

  void read() {
    stream_.async_read_some(
        boost::asio::buffer(block_),
        [self = this->shared_from_this()](const Error& error, std::size_t count) {
          self->on_read(error, count);
        });
  }

  void on_read(const Error& error, std::size_t count) {
    if (!closed_ && count > 0) receiver_.on_bytes({block_.data(), count});
    if (closed_) return;
    if (error) return receiver_.on_end(error.message());
    read();
  }

  // A failed write is not reported: the next read fails for the same reason, and reports it.
  void send() {
    sending_ = std::exchange(queued_, {});
    boost::asio::async_write(stream_, boost::asio::buffer(sending_),
                             [self = this->shared_from_this()](const Error& error, std::size_t) {
                               self->sending_.clear();
                               if (!error && !self->queued_.empty()) self->send();
                             });
  }

  Stream stream_;
  ByteReceiver receiver_;
  std::array<char, 4096> block_{};
  std::string sending_;
  std::string queued_;
  bool closed_ = false;
};

/// A channel over a stream that both reads and writes.
template <class Stream>
class StreamChannel final : public Channel {
 public:
  StreamChannel(Stream stream, ByteReceiver receiver)
      : stream_(std::make_shared<BufferedStream<Stream>>(std::move(stream))) {
    stream_->listen_for_bytes(std::move(receiver));
  }
  StreamChannel(Stream stream, Receiver receiver)
      : stream_(std::make_shared<BufferedStream<Stream>>(std::move(stream))) {
    stream_->listen(std::move(receiver));
  }
  ~StreamChannel() override { stream_->close(); }

  void write(std::string_view bytes) override { stream_->write(bytes); }
  [[nodiscard]] std::size_t backlog() const override { return stream_->backlog(); }

 private:
  std::shared_ptr<BufferedStream<Stream>> stream_;
};

}  // namespace ajeeb::platform
