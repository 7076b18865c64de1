// One end of any number of encrypted connections over one UDP socket. It opens them and accepts
// them alike, and does no I/O: datagrams and the time go in, datagrams and events come out.
//
// Each frame: `receive` what has arrived, act on `poll_events`, `send`, then `flush`.
#pragma once

#include "mazewars/net/address.hpp"
#include "mazewars/net/identity.hpp"
#include "mazewars/net/transport.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace mazewars::net {

/// Names a connection of one endpoint, and is never reused. Those that it accepts count up from 1.
enum class ConnectionHandle : std::uint64_t {};

struct Opened {
    ConnectionHandle id{};
    /// The peer has proved that it holds this key, and that it receives at `address`.
    PublicKey key;
    Address address;
};

struct Received {
    ConnectionHandle id{};
    Bytes bytes;
    Delivery delivery = Delivery::Reliable;
};

/// The last event of a connection that failed to open, or that the peer or the transport ended.
/// `close` raises none.
struct Closed {
    ConnectionHandle id{};
    CloseReason reason;
    /// With `CloseCause::KeyChanged`, the key that was not trusted.
    std::optional<PublicKey> key;
};

using Event = std::variant<Opened, Received, Closed>;

struct EndpointConfig {
    ProtocolId protocol = 0;
    /// How many connections it accepts, at most 1,024. One more is closed with `CloseCause::Full`.
    /// With 0 it answers no stranger at all.
    std::size_t max_incoming = 256;
};

using KeyCheck = std::function<bool(const PublicKey&)>;

/// Trusts `key` alone or, if there is none yet, any.
[[nodiscard]] inline KeyCheck pinned_to(const std::optional<PublicKey>& key) {
    return [key](const PublicKey& shown) { return !key || shown == *key; };
}

struct ConnectOptions {
    /// Up to 16 addresses of one peer, the likeliest first. Handshakes start 250 ms apart, as in
    /// Happy Eyeballs, and the first to succeed is used.
    std::vector<Address> addresses{};
    /// Whether the peer's key is the right one; any is, if this is empty. A peer that is not
    /// trusted learns nothing of this end's identity or messages. It must not use the endpoint.
    KeyCheck trusts{};
    /// A path of last resort, such as a relay. It is tried last, and again if the path in use
    /// fails. A connection on it moves to any other address that answers within 30 s.
    std::optional<Address> fallback{};
};

class PacketFilter;
struct StatusPayload;

class Endpoint {
public:
    Endpoint(const Identity& identity, const EndpointConfig& config);
    ~Endpoint();
    Endpoint(Endpoint&&) noexcept;
    Endpoint& operator=(Endpoint&&) noexcept;

    /// Begins at the next `flush`, and ends in `Opened` or `Closed`. Reliable messages may be sent
    /// at once, and wait until the peer is trusted.
    [[nodiscard]] ConnectionHandle connect(ConnectOptions options);
    /// Adds to the `addresses` of a connection that is opening, or is on its `fallback`.
    void add_address(ConnectionHandle id, const Address& address);

    /// `now` is the arrival time, which may be earlier than the last `flush`. RTT samples then
    /// exclude the time that the datagram waited.
    void receive(const Datagram& datagram, Instant now);

    /// What has happened since the last call. The events of each connection are in order. Once
    /// about a thousand messages of one connection are waiting, its reliable ones are held back,
    /// which slows their sender, and its unreliable ones are dropped.
    [[nodiscard]] std::vector<Event> poll_events();

    /// Queues a message for `flush`. A connection that has ended is ignored, here and in `close`.
    /// A message over its size limit, or over `max_backlog_bytes`, closes it with `Overflow`.
    /// Of unreliable ones, only the newest 1,024 or 64 KiB are kept for a flush.
    void send(ConnectionHandle id, Delivery delivery, ByteView bytes);
    /// Back-pressure: whether the connection is open, and has room for a reliable message this big.
    [[nodiscard]] bool can_send(ConnectionHandle id, std::size_t bytes) const;

    /// Closes a connection and drops its unpolled events. The next `flush` sends `code` and `text`
    /// three times, which is enough for a program about to exit, and later ones repeat them until
    /// they are acknowledged. The peer waits up to 1 s for earlier reliable messages.
    void close(ConnectionHandle id, std::uint8_t code, std::string_view text);
    /// Closes every connection as `close` does, and accepts no more.
    void shut_down(std::uint8_t code, std::string_view text);

    /// Runs the timers and returns the datagrams to send.
    [[nodiscard]] std::vector<Datagram> flush(Instant now);
    /// For a program that sleeps: after a `flush`, when the next is due if nothing is received or
    /// sent before. Nothing while `idle`. A program that flushes 30 times a second need not ask.
    [[nodiscard]] std::optional<Instant> next_flush() const;

    /// Nothing unless the connection is open. It may have ended before its `Closed` is read, even
    /// while an earlier event of its own is being handled.
    [[nodiscard]] std::optional<ConnectionStats> stats(ConnectionHandle id) const;
    /// The peer's validated address, which changes if the connection migrates. Nothing unless open.
    [[nodiscard]] std::optional<Address> address(ConnectionHandle id) const;

    /// No connection is opening, open or closing: `flush` has nothing to do until a `receive`.
    [[nodiscard]] bool idle() const;
    /// The number of datagrams that were malformed, forged, replayed or for no connection.
    [[nodiscard]] std::uint64_t dropped() const;

    // These two serve Maze Wars itself. Their headers are not installed, and they may change.

    /// Sets the reply to status queries, which are ignored until then. See `status.hpp`.
    void set_status(StatusPayload payload);
    /// See `packet_filter.hpp`.
    [[nodiscard]] PacketFilter packet_filter() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::net
