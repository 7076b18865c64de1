// Reliable, ordered delivery by selective-repeat ARQ: messages are split into numbered segments,
// and each is retransmitted on a timeout (RTO) until it is acknowledged.
#pragma once

#include "net/frames.hpp"
#include "net/send_pacer.hpp"

#include <deque>
#include <map>

namespace mazewars::net {

/// The sliding window, in segments, counted from the oldest that is unacknowledged.
inline constexpr std::size_t segment_window = 768;

class ReliableSender {
public:
    explicit ReliableSender(std::uint64_t first_number = 0) : oldest_(first_number) {}

    /// False, and nothing is queued, if the message or the backlog would be over its limit.
    [[nodiscard]] bool queue(ByteView message);
    /// False if it acknowledges a segment that was never sent.
    [[nodiscard]] bool acknowledge(const Ack& ack);
    /// Declares segments lost, then writes as many as the pacer allows. A ping that was sent at
    /// `answered_up_to` has come through.
    void write(PacketWriter& writer, Instant now, const RttEstimator& rtt, Instant answered_up_to);

    void on_rtt_sample(Duration sample) { pacer_.on_rtt_sample(sample); }

    /// The number that the next message's first segment will have.
    [[nodiscard]] std::uint64_t end() const { return oldest_ + segments_.size(); }
    [[nodiscard]] std::size_t backlog_bytes() const { return backlog_bytes_; }
    [[nodiscard]] std::uint64_t acknowledged_bytes() const { return acknowledged_bytes_; }
    /// Whether it depends on frequent pings just now, to detect loss and queuing.
    [[nodiscard]] bool in_bulk_transfer() const;

private:
    enum class Stage : std::uint8_t { Waiting, InFlight, Acked };

    struct Outgoing {
        Bytes bytes;
        bool ends_message = false;
        Stage stage = Stage::Waiting;
        int transmissions = 0;
        Instant sent;

        [[nodiscard]] std::size_t cost() const;
    };

    bool mark_acked(std::uint64_t number);

    std::uint64_t oldest_;
    std::deque<Outgoing> segments_;
    std::size_t backlog_bytes_ = 0;
    std::uint64_t acknowledged_bytes_ = 0;
    std::size_t in_flight_bytes_ = 0;
    SendPacer pacer_;
};

class ReliableReceiver {
public:
    explicit ReliableReceiver(std::uint64_t first_number = 0) : next_(first_number) {}

    /// Appends the messages that `segment` completes. Returns the cause to close with if the
    /// segment is outside the window or its message is too large.
    [[nodiscard]] std::optional<CloseCause> accept(const ReliableSegment& segment,
                                                   std::vector<Message>& messages);
    void write_ack(PacketWriter& writer) const;

    /// Whether every segment before `end`, a 32-bit wire number, has arrived.
    [[nodiscard]] bool has_reached(std::uint32_t end) const;
    [[nodiscard]] std::size_t incoming_bytes() const { return message_.size(); }

private:
    struct Incoming {
        Bytes bytes;
        bool ends_message = false;
    };

    std::uint64_t next_;
    std::map<std::uint64_t, Incoming> reorder_buffer_;
    Bytes message_;
};

} // namespace mazewars::net
