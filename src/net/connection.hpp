// One end of a connection after the handshake. It is the same at both ends and knows no addresses.
#pragma once

#include "net/reliable.hpp"
#include "net/replay_window.hpp"
#include "net/unreliable.hpp"

namespace mazewars::net {

/// A reason with the transport's own words for `cause`.
[[nodiscard]] CloseReason reason_for(CloseCause cause);

class Connection {
public:
    enum class Accepted : std::uint8_t {
        Rejected,
        /// Authentic, but overtaken on the way.
        Late,
        /// Authentic and the latest sent, so its address is where the peer seems to be.
        Newest,
    };

    Connection(Perspective side, const SessionKeys& keys, std::uint32_t connection_id, Instant now,
               std::uint64_t first_number = 0);

    Accepted receive(ByteView packet, Instant now);
    /// Too many messages that are left untaken close the connection.
    [[nodiscard]] std::vector<Message> take_messages() { return std::exchange(messages_, {}); }

    void send(Delivery delivery, ByteView message);
    /// The first reason stands.
    void close(CloseReason reason);
    [[nodiscard]] std::vector<Bytes> flush(Instant now);

    static constexpr std::size_t challenge_bytes = 27;
    /// A server's packet of `challenge_bytes` that asks the client to echo `token`.
    [[nodiscard]] Bytes challenge(std::uint64_t token);
    /// The token that the peer echoed last.
    [[nodiscard]] std::optional<std::uint64_t> response() const { return response_; }

    [[nodiscard]] const std::optional<CloseReason>& close_reason() const { return reason_; }
    /// Closed, with nothing more to send.
    [[nodiscard]] bool finished() const { return phase_ == Phase::Finished; }
    [[nodiscard]] ConnectionStats stats() const;

private:
    enum class Phase : std::uint8_t {
        Open,
        /// Telling the peer that this end has closed.
        Closing,
        /// The peer has closed, and is owed word that this end knows.
        Confirming,
        Finished,
    };

    /// A close that waits for the reliable messages sent before it.
    struct PeerClose {
        CloseReason reason;
        std::uint32_t end = 0;
        Instant heard;
    };

    struct OwedPong {
        std::uint8_t number = 0;
        Instant asked;
    };

    void handle(const Ping& ping, Instant now);
    void handle(const Pong& pong, Instant now);
    void handle(const UnreliableMessage& whole, Instant now);
    void handle(const Fragment& fragment, Instant now);
    void handle(const ReliableSegment& segment, Instant now);
    void handle(const Ack& ack, Instant now);
    void handle(const Challenge& challenge, Instant now);
    void handle(const Response& response, Instant now);
    void handle(const Close& notice, Instant now);
    void handle(const CloseAck& ack, Instant now);

    void run_timers(Instant now);
    void write_upkeep(PacketWriter& writer, Instant now);
    void write_close(std::vector<Bytes>& packets, Instant now);
    [[nodiscard]] Bytes packet_of(const Frame& frame);
    void seal_next(Bytes& packet);

    Perspective side_;
    SessionKeys keys_;
    std::uint32_t connection_id_;
    std::uint64_t next_counter_;
    ReplayWindow arrived_;

    ReliableSender reliable_out_;
    ReliableReceiver reliable_in_;
    UnreliableSender unreliable_out_;
    Reassembler fragments_;
    std::vector<Message> messages_;

    RoundTrip round_trip_;
    /// When each ping that has had no pong was sent, by its number.
    std::array<std::optional<Instant>, 256> pings_;
    std::uint8_t next_ping_;
    std::optional<Instant> pinged_;
    std::optional<OwedPong> owed_pong_;
    int owed_acks_ = 0;
    std::optional<std::uint64_t> owed_response_;
    std::optional<std::uint64_t> response_;

    Phase phase_ = Phase::Open;
    std::optional<CloseReason> reason_;
    std::optional<PeerClose> peer_close_;
    std::optional<Instant> first_told_;
    Instant last_told_;

    Instant heard_;
    std::optional<Instant> spoke_;
    ConnectionStats totals_;

    // Kept between packets to spare allocations.
    Bytes plain_;
    std::vector<Frame> frames_;
};

} // namespace mazewars::net
