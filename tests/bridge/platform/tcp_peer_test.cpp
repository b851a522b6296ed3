#include "bridge/platform/tcp_peer.hpp"

#include <boost/asio/io_context.hpp>

#include "tests/support/catch.hpp"

namespace ajeeb::platform {
namespace {

TEST_CASE("A TCP peer is this user's only while it holds its end open") {
  using boost::asio::ip::tcp;
  const auto address = boost::asio::ip::make_address(GENERATE("127.0.0.1", "::1"));
  boost::asio::io_context context;
  tcp::acceptor acceptor(context);
  try {
    acceptor = tcp::acceptor(context, {address, 0});
  } catch (const boost::system::system_error&) {
    REQUIRE(address.is_v6());  // Some containers have no IPv6.
    return;
  }
  tcp::socket client(context);
  CHECK_FALSE(tcp_peer_is_this_user(client));
  client.connect(acceptor.local_endpoint());
  const tcp::socket server = acceptor.accept();
  CHECK(tcp_peer_is_this_user(server));
  client.shutdown(tcp::socket::shutdown_send);
  CHECK(tcp_peer_is_this_user(server));
  client.close();
  CHECK_FALSE(tcp_peer_is_this_user(server));
}

}  // namespace
}  // namespace ajeeb::platform
