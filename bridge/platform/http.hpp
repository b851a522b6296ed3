// HTTP requests, as the bridge's logic sees them. http_client.hpp makes real ones.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace ajeeb::platform {

struct HttpCall {
  std::string url;
  std::string bearer_token;
  std::optional<std::string> form;  ///< With one, it is a POST.
};

/// The body comes line by line, so it may be a stream. A listener may let go of the call, and is
/// then told no more.
struct HttpListener {
  /// The headers have come. `retry_after` is in seconds, or 0.
  std::function<void(int status, int retry_after)> on_status;
  std::function<void(const std::string& line)> on_line;
  /// `failure` is empty if the whole reply has come.
  std::function<void(const std::string& failure)> on_end;
};

/// Begins a call, which goes on while the result is held. It never answers at once.
using Http = std::function<std::shared_ptr<void>(const HttpCall&, HttpListener)>;

}  // namespace ajeeb::platform
