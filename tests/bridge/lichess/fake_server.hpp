#pragma once

#include <vector>

#include "bridge/platform/http_client.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::lichess {

/// Stands in for HTTP: it records each call, and the test supplies the reply.
class FakeServer {
 public:
  static constexpr const char* url = "https://lichess.test";

  [[nodiscard]] platform::Http http() {
    return [this](const platform::HttpCall& call, platform::HttpListener listener) {
      const std::string path = call.url.substr(std::string_view(url).size());
      auto handle = std::make_shared<platform::HttpListener>(std::move(listener));
      calls_.push_back({path, handle});
      if (call.form) posts.push_back(call.form->empty() ? path : path + '?' + *call.form);
      return handle;
    };
  }

  [[nodiscard]] bool is_open(const std::string& path) const { return find(path) != nullptr; }
  /// Sends the headers of the reply to the open call for `path`.
  void begin(const std::string& path, int status = 200, int retry_after = 0) const {
    required(path)->on_status(status, retry_after);
  }
  void send(const std::string& path, const std::string& line) const {
    required(path)->on_line(line);
  }
  void end(const std::string& path, const std::string& failure = "") const {
    required(path)->on_end(failure);
  }
  void reply(const std::string& path, int status = 200, const std::string& body = "{}") const {
    begin(path, status);
    send(path, body);
    end(path);
  }

  std::vector<std::string> posts;  ///< The path and the form of each POST.

 private:
  struct Call {
    std::string path;
    std::weak_ptr<platform::HttpListener> listener;
  };

  [[nodiscard]] std::shared_ptr<platform::HttpListener> find(const std::string& path) const {
    for (const Call& call : calls_) {
      if (call.path == path && !call.listener.expired()) return call.listener.lock();
    }
    return nullptr;
  }
  [[nodiscard]] std::shared_ptr<platform::HttpListener> required(const std::string& path) const {
    INFO(path);
    REQUIRE(is_open(path));
    return find(path);
  }

  std::vector<Call> calls_;
};

}  // namespace ajeeb::lichess
