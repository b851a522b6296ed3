#include "bridge/web/site.hpp"

#include <fmt/core.h>

#include "bridge/web/assets.hpp"

namespace ajeeb::web {
namespace {

using net::HttpRequest;
using net::HttpResponse;

std::string path_of(const HttpRequest& request) {
  return request.target.substr(0, request.target.find('?'));
}

std::optional<Sockets::Kind> socket_at(const std::string& path) {
  if (path == "/table") return Sockets::Kind::game;
  return path == "/stop" ? std::optional(Sockets::Kind::stop) : std::nullopt;
}

HttpResponse serve_asset(std::string_view name) {
  static const std::map<std::string_view, std::string> types = {{".html", "text/html"},
                                                                {".css", "text/css"},
                                                                {".js", "text/javascript"},
                                                                {".svg", "image/svg+xml"}};
  const auto asset = assets().find(name);
  if (asset == assets().end()) return {404, "There is no such page.\n"};
  return {200,
          std::string(asset->second),
          {{"Content-Type", types.at(name.substr(name.rfind('.'))) + "; charset=utf-8"}}};
}

/// Adds security headers: the page loads only its own files, and no other site may frame it.
HttpResponse guarded(HttpResponse response, const std::string& more_policy = "") {
  response.headers.insert(
      {{"Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'" +
            more_policy},
       {"X-Content-Type-Options", "nosniff"},
       {"Referrer-Policy", "no-referrer"},
       {"Cache-Control", "no-cache"}});
  return response;
}

}  // namespace

Site::Site(platform::EventLoop& loop, const host::StateFolder& folder, AccessPolicy policy)
    : policy_(std::move(policy)),
      pages_(loop, folder,
             [this](std::function<void(Sockets&)> action) {
               loop_.post([this, action = std::move(action)] { action(sockets_); });
             }),
      sockets_(loop_, folder.stop_route(), pages_.listener()),
      server_(loop_, policy_.address.host, policy_.address.port,
              {[this](const HttpRequest& request) { return guarded(answer(request)); },
               [this](const HttpRequest& request, const net::WebServer::Accept& accept) {
                 sockets_.admit(socket_at(path_of(request)).value(), accept);
               }}) {
  policy_.address.port = server_.port();
  thread_.emplace(loop_);
}

HttpResponse Site::answer(const HttpRequest& request) {
  if (const auto refusal = policy_.refusal_for(request)) return *refusal;
  if (!rate_.admits()) return {429, "There are too many requests. Wait a moment.\n"};
  if (request.method != "GET" && request.method != "HEAD") {
    HttpResponse refusal{405, "Only GET is served.\n"};
    refusal.headers["Allow"] = "GET, HEAD";
    return refusal;
  }

  const std::string path = path_of(request);
  const std::optional<Sockets::Kind> socket = socket_at(path);
  if (!socket) {
    // Older Safari does not count the site's own WebSockets as 'self'. The access policy has
    // checked Host.
    return guarded(
        serve_asset(path == "/" ? "index.html" : path.substr(path.starts_with('/') ? 1 : 0)),
        "; connect-src 'self' ws://" + request.header("host"));
  }
  if (sockets_.full(*socket))
    return {503, fmt::format("{} pages are open already. Close one and try again.\n",
                             Sockets::most_pages)};
  if (!request.wants_socket) return {426, "This is a WebSocket.\n"};
  return {HttpResponse::switching};
}

}  // namespace ajeeb::web
