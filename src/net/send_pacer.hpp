#pragma once

#include "net/round_trip.hpp"

#include <cstdint>

namespace mazewars::net {

/// How fast reliable data may go. It backs off when a queue builds up on the path or most is lost.
/// Mild loss does not slow it: on a radio link that says nothing of congestion.
class SendPacer {
public:
    /// Call before each round of sending.
    void advance(Instant now, const RoundTrip& round_trip);

    /// Whether another segment may go, with `in_flight` bytes unanswered. Spends the allowance if
    /// so.
    [[nodiscard]] bool admit(std::size_t bytes, std::size_t in_flight);

    void on_delivered(std::size_t bytes) { round_.delivered += bytes; }
    void on_lost(std::size_t bytes) { round_.lost += bytes; }
    void on_round_trip(Duration sample);

private:
    /// What was seen since the window last changed.
    struct Round {
        Instant start;
        std::size_t delivered = 0;
        std::size_t lost = 0;
        std::optional<Duration> quickest;
        bool held_back = false;
    };

    static constexpr std::int64_t first_window = std::int64_t{16} * 1024;

    void resize_window();

    std::int64_t window_ = first_window;
    std::int64_t allowance_ = 0;
    std::optional<Instant> advanced_;
    /// The round trip with no queue on the path.
    std::optional<Duration> unloaded_;
    Round round_;
};

} // namespace mazewars::net
