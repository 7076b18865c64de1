// One end of an established connection: packet protection, reliable and unreliable delivery,
// heartbeats, congestion control, path MTU discovery and the close handshake. Client and server run
// the same code. It knows no addresses.
#pragma once

#include "net/path_mtu.hpp"
#include "net/rate_controller.hpp"
#include "net/reliable.hpp"
#include "net/replay_window.hpp"
#include "net/unreliable.hpp"

namespace mazewars::net {

/// A `CloseReason` with the transport's standard text for `cause`.
[[nodiscard]] CloseReason reason_for(CloseCause cause);

class Connection {
public:
    enum class Accepted : std::uint8_t {
        Rejected,
        /// Authentic, but reordered: a packet with a higher counter arrived first.
        Late,
        /// Authentic, with the highest counter so far. Only these can start a connection migration.
        Newest,
    };

    Connection(Perspective side, const SessionKeys& keys, std::uint32_t connection_id, Instant now,
               std::uint64_t first_number = 0);

    Accepted receive(ByteView packet, Instant now);
    /// The messages that have arrived, for the application. While too many await this call,
    /// unreliable ones are dropped and reliable ones are held back, which stops their sender.
    [[nodiscard]] std::vector<Message> poll_messages();
    /// The same for a queue in between: they count as waiting until the next `poll_messages`.
    [[nodiscard]] std::vector<Message> take_messages();

    [[nodiscard]] bool can_send(std::size_t bytes) const;
    void send(Delivery delivery, ByteView message);
    /// Has no effect on a connection that is already closed.
    void close(CloseReason reason);
    [[nodiscard]] std::vector<Bytes> flush(Instant now);
    /// When reliable delivery next needs a flush. The other timers are coarse.
    [[nodiscard]] Instant next_flush(Instant last_flush) const;

    static constexpr std::size_t challenge_bytes = 27;
    /// A packet with a `PathChallenge` for the peer to echo. A server's has `challenge_bytes`.
    [[nodiscard]] Bytes challenge(std::uint64_t token);
    /// The token of the latest `PathResponse` received.
    [[nodiscard]] std::optional<std::uint64_t> response() const { return response_; }
    /// How many of those, and of challenges, have been received.
    [[nodiscard]] std::uint64_t path_frames() const { return path_frames_; }

    [[nodiscard]] const std::optional<CloseReason>& close_reason() const { return reason_; }
    /// Closed, with nothing more to send.
    [[nodiscard]] bool finished() const { return phase_ == Phase::Finished; }
    [[nodiscard]] ConnectionStats stats() const;

private:
    enum class Phase : std::uint8_t {
        Open,
        /// This end has closed, and retransmits `Close` until it is acknowledged.
        Closing,
        /// The peer has closed, and the next flush sends `CloseAck`.
        AckingClose,
        Finished,
    };

    /// A received `Close`, deferred until the reliable messages sent before it have arrived.
    struct PeerClose {
        CloseReason reason;
        std::uint32_t end = 0;
        Instant received;
    };

    void handle(const Ping& ping, Instant now);
    void handle(const Pong& pong, Instant now);
    void handle(const UnreliableMessage& message, Instant now);
    void handle(const Fragment& fragment, Instant now);
    void handle(const ReliableSegment& segment, Instant now);
    void handle(const Ack& ack, Instant now);
    void handle(const PathChallenge& challenge, Instant now);
    void handle(const PathResponse& response, Instant now);
    void handle(const Close& frame, Instant now);
    void handle(const CloseAck& ack, Instant now);
    void handle(const MtuProbe& probe, Instant now);
    void handle(const MtuProbeAck& ack, Instant now);

    [[nodiscard]] std::size_t room_for_messages() const;
    void read_reliable();
    void run_timers(Instant now);
    [[nodiscard]] std::vector<Bytes> write_packets(Instant now);
    /// Whether acks, pings and pongs should go even in a packet of their own.
    [[nodiscard]] bool control_is_due(Instant now) const;
    [[nodiscard]] Instant next_transfer_ping(Instant now) const;
    void write_control_frames(PacketWriter& writer, Instant now);
    [[nodiscard]] Duration ping_interval(Instant now) const;
    [[nodiscard]] Bytes mtu_probe(std::size_t size);
    void write_close(std::vector<Bytes>& packets, Instant now);
    [[nodiscard]] Bytes packet_of(const Frame& frame);
    void seal_next(Bytes& packet);

    Perspective side_;
    SessionKeys keys_;
    std::uint32_t connection_id_;
    std::uint64_t next_counter_;
    ReplayWindow replay_window_;

    ReliableSender reliable_out_;
    ReliableReceiver reliable_in_;
    UnreliableSender unreliable_out_;
    Reassembler reassembler_;
    std::vector<Message> messages_;
    /// How many were taken since the last poll.
    std::size_t unpolled_ = 0;

    RttEstimator rtt_;
    Heartbeat heartbeat_;
    RateController rate_;
    PathMtu mtu_;
    std::optional<MtuProbeAck> pending_probe_ack_;
    int pending_acks_ = 0;
    std::optional<std::uint64_t> pending_response_;
    std::optional<std::uint64_t> response_;
    std::uint64_t path_frames_ = 0;

    Phase phase_ = Phase::Open;
    std::optional<CloseReason> reason_;
    std::optional<PeerClose> peer_close_;
    std::optional<Instant> first_close_sent_;
    Instant last_close_sent_;

    Instant last_received_;
    std::optional<Instant> last_sent_;
    ConnectionStats totals_;

    // Scratch buffers, reused to avoid allocating for each packet.
    Bytes plain_;
    std::vector<Frame> frames_;
};

} // namespace mazewars::net
