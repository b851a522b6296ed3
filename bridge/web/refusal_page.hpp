#pragma once

#include "bridge/platform/web_server.hpp"

namespace ajeeb::web {

/// Whether a browser will show the answer as a page. Sec-Fetch-Dest cannot tell: over plain HTTP it
/// is sent only to loopback.
[[nodiscard]] bool wants_page(const platform::HttpRequest& request);

/// A page that needs no other request, since that would be refused too. `content` is HTML, so it
/// must hold nothing from the request.
[[nodiscard]] platform::HttpResponse refusal_page(unsigned status, const std::string& content);

/// The 401, with a field for the token.
[[nodiscard]] platform::HttpResponse token_page(bool after_wrong_token);

}  // namespace ajeeb::web
