// The client's end of the transport: one attempt at one server. It does no I/O.
//
// Each frame: `receive` what has arrived, read `poll_messages`, look at `state`, `send`, `flush`.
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
    /// The addresses of one server, the likeliest first. Each is called a quarter of a second after
    /// the one before, and the first to answer is kept.
    std::vector<Address> addresses;
    /// A server that proves any other key ends the attempt with `CloseCause::KeyChanged`.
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

    /// What has arrived since the last call. Messages that came before a close are still given.
    [[nodiscard]] std::vector<Message> poll_messages();

    /// Queues a message for `flush`. While connecting, a reliable one waits until the server has
    /// proved its key, and an unreliable one is dropped.
    void send(Delivery delivery, ByteView bytes);

    /// Ends the connection at once. The next `flush` tells the server three times over, which is
    /// enough for a program about to exit. Later ones repeat it until `finished`.
    void close(std::uint8_t code, std::string_view text);

    /// Runs the timers and gives what is to be sent: nothing, unless a message or heartbeat is due.
    [[nodiscard]] std::vector<Datagram> flush(Instant now);

    [[nodiscard]] DialerState state() const;
    /// Present once the state is `Closed`.
    [[nodiscard]] const std::optional<CloseReason>& close_reason() const;
    /// Closed, with nothing left to tell the server.
    [[nodiscard]] bool finished() const;

    /// Present once the server has proved it: when open, and after `KeyChanged`.
    [[nodiscard]] const std::optional<PublicKey>& server_key() const;
    /// The address that answered.
    [[nodiscard]] const std::optional<Address>& server_address() const;
    [[nodiscard]] ConnectionStats stats() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::net
