#pragma once

#include <boost/asio/ip/tcp.hpp>

namespace ajeeb::platform {

/// Whether the other end of a connection is held open on this machine, by the user who runs this
/// process. It is false whenever the system cannot confirm that.
[[nodiscard]] bool tcp_peer_is_this_user(const boost::asio::ip::tcp::socket& socket);

}  // namespace ajeeb::platform
