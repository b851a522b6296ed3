#include "bridge/platform/tcp_peer.hpp"

#include <iphlpapi.h>

#include <optional>
#include <span>
#include <vector>

#include "bridge/platform/windows/user.hpp"

namespace ajeeb::platform {
namespace {

namespace ip = boost::asio::ip;
using TcpEnds = std::pair<ip::tcp::endpoint, ip::tcp::endpoint>;  ///< Local, and then remote.

ip::tcp::endpoint endpoint_at(const ip::address& address, DWORD port) {
  return {address, ntohs(static_cast<u_short>(port))};
}

TcpEnds ends_of(const MIB_TCPROW_OWNER_PID& row) {
  return {endpoint_at(ip::address_v4(ntohl(row.dwLocalAddr)), row.dwLocalPort),
          endpoint_at(ip::address_v4(ntohl(row.dwRemoteAddr)), row.dwRemotePort)};
}

TcpEnds ends_of(const MIB_TCP6ROW_OWNER_PID& row) {
  return {endpoint_at(ip::address_v6(std::to_array(row.ucLocalAddr)), row.dwLocalPort),
          endpoint_at(ip::address_v6(std::to_array(row.ucRemoteAddr)), row.dwRemotePort)};
}

/// The process that has the socket with these ends. `Table` must suit their address family.
template <class Table>
std::optional<DWORD> process_with_socket(const TcpEnds& ends) {
  const auto family = static_cast<ULONG>(ends.first.protocol().family());
  std::vector<char> room;
  DWORD size = sizeof(Table);
  DWORD outcome = ERROR_INSUFFICIENT_BUFFER;
  // The table may grow between the call that gives its size and the next.
  while (outcome == ERROR_INSUFFICIENT_BUFFER) {
    room.resize(size);
    outcome =
        GetExtendedTcpTable(room.data(), &size, FALSE, family, TCP_TABLE_OWNER_PID_CONNECTIONS, 0);
  }
  if (outcome != NO_ERROR) return std::nullopt;
  const auto* const table = reinterpret_cast<const Table*>(room.data());
  for (const auto& row : std::span(&table->table[0], table->dwNumEntries)) {
    if (row.dwState != MIB_TCP_STATE_TIME_WAIT && ends_of(row) == ends) return row.dwOwningPid;
  }
  return std::nullopt;
}

}  // namespace

bool tcp_peer_is_this_user(const ip::tcp::socket& socket) {
  try {
    const TcpEnds theirs{socket.remote_endpoint(), socket.local_endpoint()};
    const std::optional<DWORD> id = theirs.first.address().is_v4()
                                        ? process_with_socket<MIB_TCPTABLE_OWNER_PID>(theirs)
                                        : process_with_socket<MIB_TCP6TABLE_OWNER_PID>(theirs);
    const windows::Handle process =
        windows::own(id ? OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, *id) : nullptr);
    return process && windows::user_of_process(process.get()) == windows::this_user();
  } catch (const std::runtime_error&) {
    return false;  // The connection has ended, or the process may not be inspected.
  }
}

}  // namespace ajeeb::platform
