// Pings and pongs. They keep a connection open, and are all the feedback that a sender has on its
// path: the RTT, the loss, and whether anything arrives at all.
#pragma once

#include "net/frames.hpp"

namespace mazewars::net {

/// What one pong tells. The counts are totals up to its ping, so that any two can be compared.
struct PathFeedback {
    /// When the ping left. What left before it has arrived or is lost, but for reordering.
    Instant sent;
    Duration rtt{};
    std::int64_t packets_sent = 0;
    std::int64_t packets_lost = 0;
    /// As `RateController::bytes_sent`.
    std::int64_t bytes_sent = 0;
};

class Heartbeat {
public:
    explicit Heartbeat(std::uint8_t first_number) : next_number_(first_number) {}

    /// `packets_received` includes the ping's own.
    void on_ping(const Ping& ping, std::uint64_t packets_received, Instant now);
    /// Nothing unless it answers a later ping than any pong before it.
    [[nodiscard]] std::optional<PathFeedback> on_pong(const Pong& pong, Instant now);

    /// Writes any pong that is owed, and a ping if the last is `interval` old. The totals are of
    /// what was sent before the packets in `writer`.
    void write(PacketWriter& writer, Instant now, Duration interval, std::uint64_t packets_sent,
               std::int64_t bytes_sent);

    [[nodiscard]] bool owes_pong() const { return owed_.has_value(); }
    [[nodiscard]] Instant next_ping(Duration interval) const {
        return last_ping_ ? *last_ping_ + interval : Instant::min();
    }

    /// When the newest ping that has been answered was sent.
    [[nodiscard]] Instant answered_up_to() const { return latest_.sent; }
    /// The time since the first ping that was sent after the last pong came.
    [[nodiscard]] Duration unanswered(Instant now) const {
        return now - waiting_since_.value_or(now);
    }

private:
    struct SentPing {
        Instant at;
        std::int64_t packets_sent = 0;
        std::int64_t bytes_sent = 0;
    };

    struct OwedPong {
        Pong pong;
        Instant since;
    };

    /// Those not yet answered, by number.
    std::array<std::optional<SentPing>, 256> pings_;
    std::uint8_t next_number_;
    std::optional<Instant> last_ping_;
    std::optional<Instant> waiting_since_;
    std::optional<OwedPong> owed_;
    PathFeedback latest_{.sent = Instant::min()};
};

} // namespace mazewars::net
