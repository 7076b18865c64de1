// The server's end of the transport. It does no I/O and knows nothing of the game.
//
// Each tick: `receive` what has arrived, act on `poll_events`, `send`, then `flush`.
#pragma once

#include "mazewars/net/address.hpp"
#include "mazewars/net/identity.hpp"
#include "mazewars/net/status.hpp"
#include "mazewars/net/transport.hpp"

#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace mazewars::net {

/// The application's handle, not the connection id on the wire. It counts up from 1 in the order
/// that connections open, and is never reused.
enum class ConnectionHandle : std::uint64_t {};

struct Opened {
    ConnectionHandle id{};
    /// Authenticated by the client's signature. `address` is validated too.
    PublicKey key;
    Address address;
};

struct Received {
    ConnectionHandle id{};
    Bytes bytes;
    Delivery delivery = Delivery::Reliable;
};

/// The last event of a connection that the peer or the transport ended. `close` raises none.
struct Closed {
    ConnectionHandle id{};
    CloseReason reason;
};

using ListenerEvent = std::variant<Opened, Received, Closed>;

/// `Unconnected` is a handshake or status request, and `Connected` is a sealed packet
/// with a plausible connection id.
enum class PacketClass : std::uint8_t { Invalid, Unconnected, Connected };

/// A stateless filter that classifies datagrams before they are queued, without decrypting them. It
/// is immutable, so the socket's thread may hold a copy. One forged id in 4,096 passes as
/// `Connected`.
class PacketFilter {
public:
    using Secret = std::array<std::uint8_t, 16>;

    explicit PacketFilter(const Secret& secret) : secret_(secret) {}

    [[nodiscard]] PacketClass classify(ByteView datagram) const;

private:
    Secret secret_;
};

struct ListenerConfig {
    ProtocolId protocol = 0;
    /// Open connections, at most 1,024. One more is closed with `CloseCause::Full`.
    std::size_t max_connections = 256;
};

class Listener {
public:
    Listener(const Identity& identity, const ListenerConfig& config);
    ~Listener();
    Listener(Listener&&) noexcept;
    Listener& operator=(Listener&&) noexcept;

    /// `now` is the arrival time, which may be earlier than the last `flush`. RTT samples then
    /// exclude the time that the datagram waited for a tick.
    void receive(const Datagram& datagram, Instant now);

    /// What has happened since the last call, in order.
    [[nodiscard]] std::vector<ListenerEvent> poll_events();

    /// Queues a message for `flush`. An id that is not open is ignored, here and in `close`.
    void send(ConnectionHandle id, Delivery delivery, ByteView bytes);

    /// Closes a connection and drops its unpolled events. Later flushes retransmit `code` and
    /// `text` until acknowledged. The peer waits up to 1 s for earlier reliable messages.
    void close(ConnectionHandle id, std::uint8_t code, std::string_view text);

    /// Closes every connection as `close` does, and ignores all further requests.
    void shut_down(std::uint8_t code, std::string_view text);

    /// Runs the timers and returns the datagrams to send.
    [[nodiscard]] std::vector<Datagram> flush(Instant now);

    /// Sets the reply to status queries. Until the first call they are ignored.
    void set_status(StatusPayload payload);

    /// Nothing once the connection is closed.
    [[nodiscard]] std::optional<ConnectionStats> stats(ConnectionHandle id) const;
    /// The client's validated address. It changes when a connection migration completes.
    [[nodiscard]] std::optional<Address> address(ConnectionHandle id) const;

    /// No connection is opening, open or closing: `flush` has nothing to do until a `receive`.
    [[nodiscard]] bool idle() const;
    /// The number of datagrams that were malformed, forged, replayed or for no connection.
    [[nodiscard]] std::uint64_t dropped() const;
    [[nodiscard]] PacketFilter packet_filter() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::net
