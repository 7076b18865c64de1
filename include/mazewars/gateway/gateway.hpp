// Lets browsers join a server. The gateway serves the page over HTTP, and carries each guest's
// datagrams over a WebSocket at /play, one to a binary message. It cannot read them: a guest
// encrypts as any client does.
//
// It has a thread of its own, and shares only bounded queues with the server, so a browser that
// stalls or floods delays no tick.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/net/arrival.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace mazewars::gateway {

/// The `Datagram::local` of whatever goes by the gateway. It is in the discard prefix of RFC 6666,
/// which no interface has.
inline constexpr net::Address by_gateway{{0x01, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 'w', 'e', 'b'}};

/// An address here is what `net::source_prefix_of` gives.
struct GatewayLimits {
    /// Further ones wait in the system's queue.
    int connections = 512;
    /// A class behind one router loads the page at once. A proxy on loopback is exempt.
    int connections_per_address = 192;
    int guests_per_address = 64;
    /// A guest who sends more is cut off. A player sends 60.
    int messages_per_second = 2000;
    int header_bytes = 8192;
    std::chrono::seconds request_time = 10s;
    std::chrono::seconds download_time = 120s;
    /// A WebSocket on which the guest sends nothing for this long is closed.
    std::chrono::seconds silence = 30s;
};

struct GatewayOptions {
    /// Port 0 takes a free one.
    net::Address listen;
    /// What scripts/web.sh made. It is read once, into memory.
    Path page_folder;
    GatewayLimits limits;
};

/// Takes what guests have sent, which may be nothing, on the gateway's thread. Each datagram has
/// its guest's own address. Gives when the server will next look at them, so that the gateway can
/// read in batches until then, or nothing to have each datagram at once.
using Deliver = std::function<std::optional<Instant>(std::vector<net::Arrival>)>;

/// Destroying it closes every connection and frees the port.
class Gateway {
public:
    Gateway() = default;
    virtual ~Gateway() = default;
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;

    [[nodiscard]] virtual std::uint16_t port() const = 0;
    /// Never blocks. As in UDP, a datagram is dropped if its guest has gone or cannot take it soon.
    virtual void send(std::vector<net::Datagram> datagrams) = 0;
};

/// Fails if the page has not been built, or the port cannot be had.
Result<std::unique_ptr<Gateway>> open_gateway(const GatewayOptions& options, Deliver deliver);

/// Where the program keeps the page.
[[nodiscard]] Path shipped_page_folder();
/// Whether a gateway could serve this folder and, if not, what to do about it.
Status check_page(const Path& folder);

/// What a guest types to reach a gateway, such as `http://192.0.2.1:34254`.
[[nodiscard]] std::string page_url(const net::Address& address);

} // namespace mazewars::gateway
