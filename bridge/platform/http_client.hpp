#pragma once

#include "bridge/platform/event_loop.hpp"
#include "bridge/platform/http.hpp"

namespace ajeeb::platform {

/// Throws InputError if libcurl is missing. The functions below need it.
void require_libcurl();

/// Makes calls through libcurl, on a thread that starts with the first call. Redirects are not
/// followed.
[[nodiscard]] Http make_http_client(EventLoop& loop);

/// Whether the address is HTTPS, or HTTP to this machine.
[[nodiscard]] bool is_private_url(const std::string& url);

}  // namespace ajeeb::platform
