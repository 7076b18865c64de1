// The client's end of the transport: one connection attempt to one server. It does no I/O.
//
// Each frame: `receive` what has arrived, read `poll_messages`, check `state`, `send`, `flush`.
#pragma once

#include "mazewars/net/address.hpp"
#include "mazewars/net/identity.hpp"
#include "mazewars/net/transport.hpp"

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace mazewars::net {

struct DialerConfig {
    ProtocolId protocol = 0;
    /// The addresses of one server, the preferred first. Attempts start 250 ms apart, as in Happy
    /// Eyeballs, and the first address to reply is used.
    std::vector<Address> addresses;
    /// The pinned key. A server that authenticates with another causes `CloseCause::KeyChanged`.
    std::optional<PublicKey> expected_key;
};

enum class DialerState : std::uint8_t { Connecting, Open, Closed };

class Dialer {
public:
    /// The attempt begins at the first `flush`.
    Dialer(const Identity& identity, DialerConfig config);
    ~Dialer();
    Dialer(Dialer&&) noexcept;
    Dialer& operator=(Dialer&&) noexcept;

    void receive(const Datagram& datagram, Instant now);

    /// The messages received since the last call, including those that came before a close.
    [[nodiscard]] std::vector<Message> poll_messages();

    /// Queues a message for `flush`. While connecting, a reliable one is held until the server is
    /// authenticated, and an unreliable one is dropped.
    void send(Delivery delivery, ByteView bytes);

    /// Closes the connection. The next `flush` sends three copies of the close, which is enough for
    /// a program about to exit. Later flushes retransmit it until `finished`.
    void close(std::uint8_t code, std::string_view text);

    /// Runs the timers and returns the datagrams to send, if any are due.
    [[nodiscard]] std::vector<Datagram> flush(Instant now);

    [[nodiscard]] DialerState state() const;
    /// Present once the state is `Closed`.
    [[nodiscard]] const std::optional<CloseReason>& close_reason() const;
    /// Closed, with nothing more to send.
    [[nodiscard]] bool finished() const;

    /// Present once the server's signature is verified: when open, and after `KeyChanged`.
    [[nodiscard]] const std::optional<PublicKey>& server_key() const;
    /// The address that answered.
    [[nodiscard]] const std::optional<Address>& server_address() const;
    [[nodiscard]] ConnectionStats stats() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::net
