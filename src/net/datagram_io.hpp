// Moving datagrams through a socket that does not block, in the best way that the system has.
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
};

/// Asks the system to say where and when each datagram arrived, if it can.
void request_arrival_details(const SystemSocket& socket);

/// Gives how many went.
std::size_t send_datagrams(const SystemSocket& socket, std::span<const Datagram> datagrams);

enum class Reading : std::uint8_t { MaybeMore, Drained, Failed };

/// Adds at most `most` datagrams, in one call to the system.
Reading read_datagrams(const SystemSocket& socket, std::size_t most,
                       std::vector<Arrival>& arrivals);

/// Calls `read(most, arrivals)` until the socket is drained. A failure does not end it, since
/// Windows reports each departed peer as one; nor can failures or junk keep it here for ever.
template <typename Read>
std::vector<Arrival> drain(std::size_t most, Read read) {
    std::vector<Arrival> arrivals;
    for (std::size_t calls = 0; calls < most + 64 && arrivals.size() < most; ++calls) {
        if (read(most - arrivals.size(), arrivals) == Reading::Drained) {
            break;
        }
    }
    return arrivals;
}

} // namespace mazewars::net
