#include "bridge/platform/tcp_peer.hpp"

#ifdef __linux__

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <unistd.h>

#include <cstring>
#include <optional>

namespace ajeeb::platform {
namespace {

using boost::asio::ip::tcp;

void copy_address(const tcp::endpoint& endpoint, void* destination) {
  const auto copy = [&](const auto& bytes) {
    std::memcpy(destination, bytes.data(), bytes.size());
  };
  const boost::asio::ip::address address = endpoint.address();
  address.is_v4() ? copy(address.to_v4().to_bytes()) : copy(address.to_v6().to_bytes());
}

/// Asks the kernel for the socket at `from` that is connected to `to`; see sock_diag(7). Reading
/// /proc/net/tcp instead could miss a socket while others open and close.
std::optional<inet_diag_msg> find_socket(const tcp::endpoint& from, const tcp::endpoint& to) {
  struct {
    nlmsghdr header;
    inet_diag_req_v2 body;
  } request{};
  request.header.nlmsg_len = sizeof request;
  request.header.nlmsg_type = SOCK_DIAG_BY_FAMILY;
  request.header.nlmsg_flags = NLM_F_REQUEST;
  request.body.sdiag_family = static_cast<std::uint8_t>(from.protocol().family());
  request.body.sdiag_protocol = IPPROTO_TCP;
  inet_diag_sockid& wanted = request.body.id;
  wanted.idiag_sport = htons(from.port());
  wanted.idiag_dport = htons(to.port());
  copy_address(from, wanted.idiag_src);
  copy_address(to, wanted.idiag_dst);
  wanted.idiag_cookie[0] = wanted.idiag_cookie[1] = INET_DIAG_NOCOOKIE;

  struct {
    nlmsghdr header;
    inet_diag_msg body;
  } reply{};
  const int kernel = socket(AF_NETLINK, SOCK_DGRAM, NETLINK_SOCK_DIAG);
  if (kernel < 0) return std::nullopt;
  // The kernel has queued its reply by the time that `send` returns.
  const bool answered = send(kernel, &request, sizeof request, 0) == ssize_t{sizeof request} &&
                        recv(kernel, &reply, sizeof reply, MSG_DONTWAIT) == ssize_t{sizeof reply};
  close(kernel);
  // Where there is no such connection, the kernel describes a socket that listens at `from`.
  if (!answered || reply.header.nlmsg_type != SOCK_DIAG_BY_FAMILY ||
      reply.body.id.idiag_dport != wanted.idiag_dport)
    return std::nullopt;
  return reply.body;
}

}  // namespace

bool tcp_peer_is_this_user(const tcp::socket& socket) {
  boost::system::error_code error;
  const tcp::endpoint ours = socket.local_endpoint(error);
  const tcp::endpoint theirs = error ? tcp::endpoint() : socket.remote_endpoint(error);
  const std::optional<inet_diag_msg> peer = error ? std::nullopt : find_socket(theirs, ours);
  // A socket that its program has closed has no inode, and may be reported as root's.
  return peer && peer->idiag_inode != 0 && peer->idiag_uid == geteuid();
}

}  // namespace ajeeb::platform

#else

bool ajeeb::platform::tcp_peer_is_this_user(const boost::asio::ip::tcp::socket& /*socket*/) {
  return false;
}

#endif
