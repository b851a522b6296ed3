#pragma once

#include <optional>

#include "bridge/net/web_server.hpp"

namespace ajeeb::web {

struct Address {
  std::string host = "127.0.0.1";  ///< An IP address.
  std::uint16_t port = 8642;
};

// Both throw InputError.
[[nodiscard]] Address parse_address(const std::string& text);
[[nodiscard]] std::string parse_token(const std::string& text);

/// Where the page is served, and who is let in. The page moves a machine, so no other site that is
/// open in the browser may reach it, either directly or by DNS rebinding.
struct AccessPolicy {
  Address address;
  std::string token;  ///< If it is empty, only the user who runs the bridge is let in.
  std::string machine = net::host_name();

  /// Throws InputError if it would let in anyone on the network.
  void check() const;
  /// The address to type into a browser, with a placeholder for the token.
  [[nodiscard]] std::string url() const;
  /// The response that refuses or redirects `request`; empty if the request is allowed.
  [[nodiscard]] std::optional<net::HttpResponse> refusal_for(const net::HttpRequest& request) const;

 private:
  [[nodiscard]] bool is_our_name(const std::string& name) const;
  [[nodiscard]] std::optional<net::HttpResponse> ask_for_token(
      const net::HttpRequest& request) const;
};

}  // namespace ajeeb::web
