// Reliable messages: cut into numbered segments, each sent until it is acknowledged.
#pragma once

#include "net/frames.hpp"
#include "net/send_pacer.hpp"

#include <deque>
#include <map>

namespace mazewars::net {

/// A sender never runs further than this ahead of its oldest unacknowledged segment.
inline constexpr std::size_t segment_window = 256;

class ReliableSender {
public:
    explicit ReliableSender(std::uint64_t first_number = 0) : oldest_(first_number) {}

    /// False, and nothing is queued, if the message or the backlog would be over its limit.
    [[nodiscard]] bool queue(ByteView message);
    /// False if it acknowledges a segment that was never sent.
    [[nodiscard]] bool acknowledge(const Ack& ack);
    /// Adds the segments that are due, as far as the pacer allows.
    void write(PacketWriter& writer, Instant now, const RoundTrip& round_trip);

    void on_round_trip(Duration sample) { pacer_.on_round_trip(sample); }

    /// The number that the next message's first segment will have.
    [[nodiscard]] std::uint64_t end() const { return oldest_ + segments_.size(); }
    [[nodiscard]] std::size_t backlog_bytes() const { return backlog_bytes_; }

private:
    enum class Stage : std::uint8_t { Waiting, InFlight, Delivered };

    struct Outgoing {
        Bytes bytes;
        bool ends_message = false;
        Stage stage = Stage::Waiting;
        int tries = 0;
        Instant sent;

        [[nodiscard]] std::size_t cost() const;
    };

    bool deliver(std::uint64_t number);

    std::uint64_t oldest_;
    std::deque<Outgoing> segments_;
    std::size_t backlog_bytes_ = 0;
    std::size_t in_flight_bytes_ = 0;
    SendPacer pacer_;
};

class ReliableReceiver {
public:
    explicit ReliableReceiver(std::uint64_t first_number = 0) : next_(first_number) {}

    /// Adds the messages that `segment` completes. Gives the cause to close with, if it breaks a
    /// rule.
    [[nodiscard]] std::optional<CloseCause> accept(const ReliableSegment& segment,
                                                   std::vector<Message>& messages);
    void write_ack(PacketWriter& writer) const;

    /// Whether every segment before the one numbered `end` on the wire has arrived.
    [[nodiscard]] bool has_reached(std::uint32_t end) const;

private:
    struct Incoming {
        Bytes bytes;
        bool ends_message = false;
    };

    std::uint64_t next_;
    std::map<std::uint64_t, Incoming> early_;
    Bytes message_;
};

} // namespace mazewars::net
