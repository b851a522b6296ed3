#include "tests/end_to_end/web_client.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/beast/websocket.hpp>
#include <boost/json/parse.hpp>

namespace ajeeb::test {

namespace asio = boost::asio;
namespace json = boost::json;

struct WebClient::Connection {
  asio::io_context context;
  boost::beast::websocket::stream<asio::ip::tcp::socket, false> socket{context};
};

std::uint16_t page_port(const Program& daemon) {
  return static_cast<std::uint16_t>(std::stoi(word_after(daemon.errors(), "http://127.0.0.1:")));
}

WebClient::WebClient(std::uint16_t port) : connection_(std::make_unique<Connection>()) {
  connection_->socket.next_layer().connect({asio::ip::address_v4::loopback(), port});
  connection_->socket.next_layer().set_option(asio::ip::tcp::no_delay(true));
}

WebClient::WebClient(WebClient&&) noexcept = default;
WebClient& WebClient::operator=(WebClient&&) noexcept = default;
WebClient::~WebClient() = default;

std::string WebClient::exchange(const std::string& request) {
  asio::write(connection_->socket.next_layer(), asio::buffer(request));
  std::string response;
  boost::system::error_code end;
  asio::read(connection_->socket.next_layer(), asio::dynamic_buffer(response), end);
  return response;
}

json::value WebClient::open_page(const std::string& target) {
  connection_->socket.handshake("localhost", target);
  return await("scene");
}

std::int64_t WebClient::open_stop() {
  connection_->socket.handshake("localhost", "/stop");
  return await("beat").as_int64();
}

void WebClient::upload(const std::string& message, const std::string& file) {
  connection_->socket.binary(true);
  send(message + '\0' + file);
  connection_->socket.binary(false);
}

void WebClient::send(const std::string& message) {
  connection_->socket.write(asio::buffer(message));
}

std::string WebClient::receive() {
  std::string message;
  auto buffer = asio::dynamic_buffer(message);
  connection_->socket.read(buffer);
  received += message + '\n';
  return message;
}

json::value WebClient::await(const std::string& topic,
                             const std::function<bool(const json::value&)>& condition) {
  while (true) {
    const json::value message = json::parse(receive());
    const json::value* const body = message.as_object().if_contains(topic);
    if (body != nullptr && (!condition || condition(*body))) return *body;
  }
}

int WebClient::close_code() const { return connection_->socket.reason().code; }

std::string WebClient::ask(const std::string& message) {
  send(message);
  return std::string(await("reply").at("text").as_string());
}

}  // namespace ajeeb::test
