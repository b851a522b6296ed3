#pragma once

#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "bridge/net/web_server.hpp"

namespace ajeeb::net {

/// Answers a request for a WebSocket. `ticket` is held for as long as the connection is open.
[[nodiscard]] std::unique_ptr<WebSocket> accept_web_socket(
    boost::beast::tcp_stream stream,
    const boost::beast::http::request<boost::beast::http::empty_body>& request,
    std::shared_ptr<void> ticket, platform::Receiver receiver);

}  // namespace ajeeb::net
