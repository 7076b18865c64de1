// Non-blocking datagram I/O: batched with sendmmsg and recvmmsg on Linux, one at a time elsewhere.
#pragma once

#include "mazewars/net/udp_socket.hpp"
#include "net/system_sockets.hpp"

namespace mazewars::net {

#ifdef _WIN32
using SocketHandle = SOCKET;
#else
using SocketHandle = int;
#endif

struct SystemSocket {
    SocketHandle handle{};
    bool is_v6 = false;
    bool has_gso = false;
};

/// Whether one call can send a run of equal datagrams as one (UDP GSO). Only Linux can.
[[nodiscard]] bool offloads_segmentation(const SystemSocket& socket);
/// Asks for each datagram's destination address and kernel timestamp. Does nothing except on Linux.
void enable_ancillary_data(const SystemSocket& socket);
/// Sets Don't Fragment where the system has it, so that a probe of the path MTU cannot arrive in
/// fragments. On Linux it also ignores ICMP's word on the path MTU, as RFC 8899 asks.
void forbid_fragmentation(const SystemSocket& socket);

/// Returns the number sent.
std::size_t send_datagrams(const SystemSocket& socket, std::span<const Datagram> datagrams);

enum class ReadStatus : std::uint8_t { MaybeMore, Drained, Failed };

/// Appends at most `most` datagrams, with one system call.
ReadStatus read_datagrams(const SystemSocket& socket, std::size_t most,
                          std::vector<Arrival>& arrivals);

/// Calls `read(most, arrivals)` until the socket is drained. It continues after a failure, since
/// Windows reports each ICMP port unreachable as a read error. The number of calls is bounded, so
/// that errors or oversized datagrams cannot keep it looping.
template <typename Read>
std::vector<Arrival> drain(std::size_t most, Read read) {
    std::vector<Arrival> arrivals;
    for (std::size_t calls = 0; calls < most + 64 && arrivals.size() < most; ++calls) {
        if (read(most - arrivals.size(), arrivals) == ReadStatus::Drained) {
            break;
        }
    }
    return arrivals;
}

} // namespace mazewars::net
