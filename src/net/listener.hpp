// The connections that an `Endpoint` accepts: the server's side of the handshake, and status
// replies. `Endpoint` states the contracts of the functions that it passes on.
#pragma once

#include "mazewars/net/endpoint.hpp"
#include "mazewars/net/packet_filter.hpp"
#include "net/cookies.hpp"
#include "net/network_path.hpp"
#include "net/status_responder.hpp"

#include <map>

namespace mazewars::net {

class Listener {
public:
    Listener(const Identity& identity, const EndpointConfig& config);

    /// False if the datagram was dropped.
    bool receive(const Datagram& datagram, Instant now);
    [[nodiscard]] std::vector<Event> poll_events();

    void send(ConnectionHandle id, Delivery delivery, ByteView bytes);
    void close(ConnectionHandle id, std::uint8_t code, std::string_view text);
    void shut_down(std::uint8_t code, std::string_view text);
    [[nodiscard]] std::vector<Datagram> flush(Instant now);

    void set_status(StatusPayload payload);
    /// Null unless it is open.
    [[nodiscard]] const Connection* connection(ConnectionHandle id) const;
    [[nodiscard]] Instant next_flush(Instant last_flush) const;
    [[nodiscard]] std::optional<Address> address(ConnectionHandle id) const;
    [[nodiscard]] bool idle() const;
    /// Requests that `receive` took, and whose cookie or key then proved false.
    [[nodiscard]] std::uint64_t refused() const { return refused_; }
    [[nodiscard]] PacketFilter packet_filter() const;

private:
    /// A client that has returned a valid cookie. No connection state exists before that.
    struct Peer {
        Connection connection;
        NetworkPath path;
        /// The client's. With `accept`, it rebuilds the transcript and identifies a repeated
        /// request.
        CryptoKey ephemeral_key{};
        Accept accept;
        Instant accepted;
        /// Set from authentication until the close, while the application can use the connection.
        std::optional<ConnectionHandle> id;
        /// Set by the client's first authentic packet. Until then it is sent nothing but `Accept`.
        bool keys_confirmed = false;
        /// A client gets one try: only its first reliable message is read as a `ClientAuth`.
        bool auth_seen = false;

        [[nodiscard]] bool awaiting_auth() const { return !id && !connection.close_reason(); }
    };

    /// A handshake or status request, queued until the next flush replies to it.
    struct PendingRequest {
        PlaintextPacket packet;
        Address address;
        Address local;
        Instant arrived;
    };

    [[nodiscard]] Peer* find(ConnectionHandle id) const {
        const auto found = open_.find(id);
        return found == open_.end() ? nullptr : found->second;
    }

    bool receive_sealed(const Datagram& datagram, Instant now);
    bool receive_plain(const Datagram& datagram, Instant now);
    void deliver(Peer& peer, std::vector<Message> messages);
    void authenticate_client(Peer& peer, const Message& message);
    void report_if_closed(Peer& peer);
    void close(Peer& peer, std::uint8_t code, std::string_view text);

    std::optional<PlaintextPacket> reply_to(const PendingRequest& pending, Instant now);
    std::optional<PlaintextPacket> admit(const ConnectRequest& request,
                                         const PendingRequest& pending);
    bool make_room(const Address& source, Instant now);
    std::uint32_t allocate_connection_id();

    Identity identity_;
    EndpointConfig config_;
    CookieIssuer cookies_;
    PacketFilter::Secret id_secret_{};
    StatusResponder status_;

    /// Keyed by connection id. Ids sort by serial number, so the order is deterministic.
    std::map<std::uint32_t, Peer> peers_;
    std::map<ConnectionHandle, Peer*> open_;
    std::uint32_t next_serial_ = static_cast<std::uint32_t>(initial_sequence);
    std::uint64_t last_id_ = 0;

    std::vector<PendingRequest> requests_;
    std::vector<Event> events_;
    std::uint64_t refused_ = 0;
    bool shut_down_ = false;
};

} // namespace mazewars::net
