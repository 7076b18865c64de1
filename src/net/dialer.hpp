// One connection that an `Endpoint` opens: the client's side of the handshake, raced over the
// peer's addresses, and then the move from a fallback path to a direct one.
#pragma once

#include "mazewars/net/endpoint.hpp"
#include "net/connection.hpp"

namespace mazewars::net {

class Dialer {
public:
    Dialer(const Identity& identity, ProtocolId protocol, ConnectOptions options);

    void add_address(const Address& address);

    /// False if the datagram is not for this connection, or is forged or replayed.
    bool receive(const Datagram& datagram, Instant now);
    /// The messages received since the last call, including those that came before a close.
    [[nodiscard]] std::vector<Message> poll_messages();

    /// While connecting, a reliable message is held and an unreliable one is dropped.
    void send(Delivery delivery, ByteView bytes);
    void close(std::uint8_t code, std::string_view text);
    [[nodiscard]] std::vector<Datagram> flush(Instant now);

    /// Present once it has closed, or failed to open.
    [[nodiscard]] const std::optional<CloseReason>& close_reason() const;
    /// Closed, with nothing more to send.
    [[nodiscard]] bool finished() const;

    /// Present once the server's signature is verified: when open, and after `KeyChanged`.
    [[nodiscard]] const std::optional<PublicKey>& server_key() const { return server_key_; }
    /// The address in use. Present from when the connection opens.
    [[nodiscard]] const std::optional<Address>& server_address() const { return address_; }
    [[nodiscard]] ConnectionStats stats() const;
    /// Null until it opens.
    [[nodiscard]] const Connection* connection() const {
        return connection_ ? &*connection_ : nullptr;
    }

private:
    /// The handshake with one address. Another server may well answer at one of them, so each
    /// fails alone.
    struct Attempt {
        Address address;
        /// A multihomed server may reply from an address other than the one that was dialed.
        Address replies_from = address;
        std::uint64_t number = random_number();
        std::optional<Instant> last_sent;
        std::optional<Cookie> cookie;
        Instant cookie_arrived;
        bool refused = false;
    };

    struct Refusal {
        CloseCause cause;
        Instant at;
    };

    bool receive_sealed(const Datagram& datagram, Instant now);
    bool receive_plain(const Datagram& datagram, Instant now);
    bool handle(Attempt& attempt, const Accept& accept, Instant now);
    void refuse(Attempt& attempt, CloseCause cause, Instant now);
    [[nodiscard]] std::vector<Datagram> flush_handshake(Instant now);
    void probe_paths(Instant now, std::vector<Datagram>& out);

    Identity identity_;
    ProtocolId protocol_;
    KeyCheck trusts_;
    std::optional<Address> fallback_;

    std::vector<Attempt> attempts_;
    std::unique_ptr<KeyExchange> exchange_ = std::make_unique<KeyExchange>();
    std::optional<Instant> started_;
    std::optional<Refusal> refusal_;
    std::vector<Bytes> queued_;
    std::size_t queued_bytes_ = 0;

    std::optional<Address> address_;
    std::optional<PublicKey> server_key_;
    /// The handshake ends by setting exactly one of these two.
    std::optional<Connection> connection_;
    std::optional<CloseReason> failure_;

    std::optional<Instant> probing_since_;
    Instant next_probe_;
};

} // namespace mazewars::net
