#include "bridge/web/access_policy.hpp"

#include <fmt/core.h>

#include "bridge/net/tcp.hpp"
#include "bridge/web/refusal_page.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::web {
namespace {

using net::HttpRequest;
using net::HttpResponse;
using net::Reach;

constexpr std::size_t shortest_token = 16;
constexpr std::size_t longest_token = 256;

/// A constant-time comparison, so that timing does not reveal the secret.
bool same_secret(std::string_view given, std::string_view secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t at = 0; at < given.size(); ++at)
    difference |= static_cast<unsigned char>(given[at] ^ secret[at % secret.size()]);
  return difference == 0;
}

/// Whether a query string or a Cookie header has the pair `name`=`secret`.
bool has_pair(std::string_view pairs, char separator, const std::string& name,
              std::string_view secret) {
  for (const std::string_view spaced : text::split(pairs, separator)) {
    const std::string_view pair = text::trim(spaced);
    if (pair.starts_with(name + '=') && same_secret(pair.substr(name.size() + 1), secret))
      return true;
  }
  return false;
}

HttpResponse forbidden(const HttpRequest& request, const std::string& cause) {
  return wants_page(request) ? refusal_page(403, "<p>" + cause + "</p>\n")
                             : HttpResponse{403, cause + '\n'};
}

}  // namespace

Address parse_address(const std::string& text) {
  const auto authority = net::parse_authority(text);
  if (authority && authority->port) {
    const std::string host = authority->name == "localhost" ? Address().host : authority->name;
    if (net::reach_of(host) != Reach::no_address) return {host, *authority->port};
  }
  throw InputError("it takes an IP address and a port, such as 127.0.0.1:8642, or 'none'; not " +
                   text::quote(text));
}

std::string parse_token(const std::string& text) {
  const auto is_plain = [](char c) {
    return text::lower(c) != text::upper(c) || text::is_digit(c) || c == '-' || c == '_';
  };
  if (text.size() < shortest_token || text.size() > longest_token ||
      !std::all_of(text.begin(), text.end(), is_plain))
    throw InputError(fmt::format("it takes {} to {} letters, digits, '-' and '_'", shortest_token,
                                 longest_token));
  return text;
}

void AccessPolicy::check() const {
  if (token.empty() && net::reach_of(address.host) != Reach::loopback)
    throw InputError(
        "anyone on the network could move the arm at this address, so it needs --token");
}

std::string AccessPolicy::url() const {
  std::string host =
      address.host.find(':') == std::string::npos ? address.host : '[' + address.host + ']';
  if (net::reach_of(address.host) == Reach::everywhere) host = machine;
  return fmt::format("http://{}:{}/{}", host, address.port,
                     token.empty() ? "" : "?token=YOUR-TOKEN");
}

std::optional<HttpResponse> AccessPolicy::refusal_for(const HttpRequest& request) const {
  const std::string host = text::lower(request.header("host"));
  const auto authority = net::parse_authority(host);
  if (!authority || !is_our_name(authority->name))
    return forbidden(request, "The request's Host is not an address of this computer.");
  if (request.headers.contains("origin") &&
      text::lower(request.header("origin")) != "http://" + host)
    return forbidden(request, "The request's Origin is another site.");
  // Another site may link to the page, but may make no other kind of request.
  const std::string site = request.header("sec-fetch-site");
  if ((site == "cross-site" || site == "same-site") &&
      request.header("sec-fetch-dest") != "document")
    return forbidden(request, "The request comes from another site.");
  if (!token.empty()) return ask_for_token(request);
  if (request.from_this_user) return std::nullopt;
  return forbidden(request,
                   "Only the user who started Ajeeb can open this page, and the system did not "
                   "confirm that you are that user. To let others in, that user can start Ajeeb "
                   "with a token.");
}

bool AccessPolicy::is_our_name(const std::string& name) const {
  const Reach reach = net::reach_of(name);
  if (name == "localhost" || reach == Reach::loopback) return true;
  if (net::reach_of(address.host) == Reach::loopback) return false;
  return reach == Reach::one_interface || name == text::lower(machine) ||
         name == text::lower(machine) + ".local";
}

std::optional<HttpResponse> AccessPolicy::ask_for_token(const HttpRequest& request) const {
  // The cookie's name includes the port, because a browser shares cookies between ports.
  const std::string cookie = fmt::format("ajeeb-{}", address.port);
  const std::size_t query = request.target.find('?');
  if (query != std::string::npos &&
      has_pair(request.target.substr(query + 1), '&', "token", token)) {
    if (request.wants_socket) return std::nullopt;
    // Redirect, so that the token does not stay in the address bar.
    return HttpResponse{
        303,
        "",
        {{"Location", "/"},
         {"Set-Cookie",
          fmt::format("{}={}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax", cookie, token)}}};
  }
  if (has_pair(request.header("cookie"), ';', cookie, token)) return std::nullopt;
  if (wants_page(request)) return token_page(request.target.find("token=") != std::string::npos);
  return HttpResponse{401, "This page needs a token. Add ?token=YOUR-TOKEN to the address.\n"};
}

}  // namespace ajeeb::web
