#pragma once

#include "bridge/net/web_server.hpp"

namespace ajeeb::web {

/// Whether a browser will show the answer as a page. Sec-Fetch-Dest cannot tell: over plain HTTP it
/// is sent only to loopback.
[[nodiscard]] bool wants_page(const net::HttpRequest& request);

/// A self-contained page, since a request for a style sheet would be refused too. `content` is
/// HTML, so it must hold nothing from the request.
[[nodiscard]] net::HttpResponse refusal_page(unsigned status, const std::string& content);

/// The 401 page, which has a form for the token.
[[nodiscard]] net::HttpResponse token_page(bool after_wrong_token);

}  // namespace ajeeb::web
