#pragma once

#include <boost/json/value.hpp>
#include <functional>
#include <memory>

#include "tests/end_to_end/program.hpp"

namespace ajeeb::test {

/// The port that a daemon has said its page is on.
[[nodiscard]] std::uint16_t page_port(const Program& daemon);

/// A TCP connection to a port of 127.0.0.1. Whatever waits throws if the connection ends first.
class WebClient {
 public:
  explicit WebClient(std::uint16_t port);
  WebClient(WebClient&&) noexcept;
  WebClient& operator=(WebClient&&) noexcept;
  ~WebClient();

  /// Sends the bytes, and returns all that comes back.
  std::string exchange(const std::string& request);

  /// Makes it a page's WebSocket, and returns the first scene.
  boost::json::value open_page(const std::string& target = "/table");
  /// Makes it a page's other WebSocket, and returns the first heartbeat.
  std::int64_t open_stop();
  void send(const std::string& message);
  /// With a file after it.
  void upload(const std::string& message, const std::string& file);
  /// The next message, as it came.
  std::string receive();
  /// The next that has this topic, and meets the condition.
  boost::json::value await(const std::string& topic,
                           const std::function<bool(const boost::json::value&)>& condition = {});
  /// Sends a message, and returns the text of its reply.
  std::string ask(const std::string& message);
  /// Why the daemon has closed the WebSocket.
  [[nodiscard]] int close_code() const;

  std::string received;  ///< Every message so far.

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace ajeeb::test
