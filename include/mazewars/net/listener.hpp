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

/// Counts up from 1 in the order that connections open, and is never used again.
enum class ConnectionId : std::uint64_t {};

struct Opened {
    ConnectionId id{};
    /// The client has proved that it holds this key, and that it receives at this address.
    PublicKey key;
    Address address;
};

struct Received {
    ConnectionId id{};
    Bytes bytes;
    Delivery delivery = Delivery::Reliable;
};

/// The last event of a connection that the peer or the transport ended. `close` raises none.
struct Closed {
    ConnectionId id{};
    CloseReason reason;
};

using ListenerEvent = std::variant<Opened, Received, Closed>;

enum class PacketClass : std::uint8_t { Junk, Stranger, Known };

/// Sorts datagrams at a glance, before they are queued. It is a constant value, so the thread that
/// reads the socket may hold a copy. `Known` is likely, not proven: one forgery in 4,096 passes.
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

    /// `now` is when the datagram arrived, which may be earlier than the last `flush`. Round trips
    /// then leave out the time that it waited for a tick.
    void receive(const Datagram& datagram, Instant now);

    /// What has happened since the last call, in order.
    [[nodiscard]] std::vector<ListenerEvent> poll_events();

    /// Queues a message for `flush`. An id that is not open is ignored, here and in `close`.
    void send(ConnectionId id, Delivery delivery, ByteView bytes);

    /// Ends a connection at once, and drops its events not yet polled. Later flushes repeat `code`
    /// and `text` until the peer has them. It waits up to a second for earlier reliable messages.
    void close(ConnectionId id, std::uint8_t code, std::string_view text);

    /// Closes every connection so, and accepts and answers nothing more.
    void shut_down(std::uint8_t code, std::string_view text);

    /// Runs the timers and gives what is to be sent.
    [[nodiscard]] std::vector<Datagram> flush(Instant now);

    /// What status queries are answered with from now on. Until the first call they get no answer.
    void set_status(StatusPayload advert);

    /// Nothing once the connection is closed.
    [[nodiscard]] std::optional<ConnectionStats> stats(ConnectionId id) const;
    /// Where the client is now. It changes once the client has answered a challenge at a new one.
    [[nodiscard]] std::optional<Address> address(ConnectionId id) const;

    /// No connection is opening, open or closing: `flush` has nothing to do until a `receive`.
    [[nodiscard]] bool idle() const;
    /// Datagrams that were malformed, forged, repeated or for no connection.
    [[nodiscard]] std::uint64_t dropped() const;
    [[nodiscard]] PacketFilter packet_filter() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::net
