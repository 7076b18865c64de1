// Reliable, ordered delivery by selective-repeat ARQ. Messages, each after its length, make one
// stream of bytes, which is cut into numbered segments. Each is resent until it is acknowledged.
#pragma once

#include "net/frames.hpp"
#include "net/send_pacer.hpp"

#include <deque>
#include <map>

namespace mazewars::net {

/// The sliding window, in segments, counted from the oldest that is unacknowledged.
inline constexpr std::size_t segment_window = 768;
/// A message's length is a varint: 7 bits a byte, the lowest first, and the top bit set to go on.
inline constexpr std::size_t max_length_bytes = 3;

class ReliableSender {
public:
    explicit ReliableSender(std::uint64_t first_number = 0) : oldest_(first_number) {}

    /// Whether a message of this size is within its own limit and the backlog's.
    [[nodiscard]] bool has_room(std::size_t bytes) const;
    /// False, and nothing is queued, unless it `has_room`.
    [[nodiscard]] bool queue(ByteView message);
    /// False if it acknowledges a segment that was never sent.
    [[nodiscard]] bool acknowledge(const Ack& ack, Instant now, const RttEstimator& rtt);
    /// Declares segments lost, then writes as many as the pacer allows. A ping that was sent at
    /// `answered_up_to` has come through.
    void write(PacketWriter& writer, Instant now, const RttEstimator& rtt, Instant answered_up_to);
    /// When `write` next has work, unless an ack or a message comes first.
    [[nodiscard]] Instant next_write() const { return next_write_; }

    void on_rtt_sample(Duration sample) { pacer_.on_rtt_sample(sample); }

    /// One past the last segment that holds a message.
    [[nodiscard]] std::uint64_t end() const { return oldest_ + segments_.size(); }
    [[nodiscard]] std::size_t backlog_bytes() const { return backlog_bytes_; }
    [[nodiscard]] std::uint64_t acknowledged_bytes() const { return acknowledged_bytes_; }
    /// Whether it depends on frequent pings just now, to detect loss and queuing.
    [[nodiscard]] bool needs_pings() const;

private:
    enum class Stage : std::uint8_t { Waiting, InFlight, Acked };

    struct Outgoing {
        Bytes bytes;
        Stage stage = Stage::Waiting;
        int transmissions = 0;
        /// Of its last transmission: when, and its place among those of all segments.
        Instant sent;
        std::uint64_t order = 0;

        [[nodiscard]] std::size_t cost() const;
    };

    /// The latest transmission that is known to have arrived.
    struct Delivered {
        std::uint64_t order = 0;
        Duration took{};
    };

    void append(ByteView bytes);
    bool mark_acked(std::uint64_t number, Instant now, const RttEstimator& rtt);
    [[nodiscard]] Instant lost_at(const Outgoing& segment, const RttEstimator& rtt,
                                  Instant answered_up_to) const;
    void detect_losses(Instant now, const RttEstimator& rtt, Instant answered_up_to);

    std::uint64_t oldest_;
    std::deque<Outgoing> segments_;
    std::size_t backlog_bytes_ = 0;
    std::uint64_t acknowledged_bytes_ = 0;
    std::size_t in_flight_bytes_ = 0;
    std::uint64_t transmissions_ = 0;
    Delivered delivered_;
    Instant next_write_ = Instant::max();
    SendPacer pacer_;
};

class ReliableReceiver {
public:
    explicit ReliableReceiver(std::uint64_t first_number = 0) : next_(first_number) {}

    /// False if the segment is too large, or outside the window.
    [[nodiscard]] bool accept(const ReliableSegment& segment);
    /// Reads segments in order, and appends their messages, until it has appended `room` or more.
    /// This is flow control: the window does not move past a segment that is left unread. False if
    /// a message is over the limit.
    [[nodiscard]] bool read(std::size_t room, std::vector<Message>& messages);
    /// Whether a segment is next in order, and unread.
    [[nodiscard]] bool readable() const;
    void write_ack(PacketWriter& writer) const;

    /// Whether every segment before `end`, a 32-bit wire number, has been read.
    [[nodiscard]] bool has_reached(std::uint32_t end) const;
    [[nodiscard]] std::size_t incoming_bytes() const { return message_.size(); }

private:
    bool read_segment(ByteView rest, std::vector<Message>& messages);

    std::uint64_t next_;
    std::map<std::uint64_t, Bytes> unread_;

    // The message that is arriving.
    std::size_t length_ = 0;
    std::size_t length_bytes_ = 0;
    bool has_length_ = false;
    Bytes message_;
};

} // namespace mazewars::net
