#pragma once

#include "bridge/platform/event_loop.hpp"
#include "bridge/platform/http.hpp"

namespace ajeeb::platform {

/// Throws InputError if it is missing. The functions below need it.
void require_libcurl();

/// Makes calls through libcurl, on a thread that begins with the first. It follows no redirection.
[[nodiscard]] Http make_http_client(EventLoop& loop);

/// Whether the address is HTTPS, or HTTP to this machine.
[[nodiscard]] bool is_private_url(const std::string& url);

}  // namespace ajeeb::platform
