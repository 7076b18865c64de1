#pragma once

#include "net/heartbeat.hpp"

namespace mazewars::net {

/// Datagram packetization layer path MTU discovery (DPLPMTUD, RFC 8899), for one direction.
///
/// Packets start at `base_datagram_bytes`, and grow only to a size at which a padded probe has
/// been acknowledged. The largest size is tried first, and then it is a binary search. A sender
/// whose packets are all small has no use for the answer, and never probes.
class PathMtu {
public:
    /// The PLPMTU, in bytes of UDP payload.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Call at each flush, with the sizes of its largest packet and of all together.
    void on_flush(std::size_t largest, std::size_t total, Duration unanswered, Instant now);
    /// The size of the probe to send now, if one is due.
    [[nodiscard]] std::optional<std::size_t> take_probe(Instant now);

    void on_probe_acked(std::size_t size, Instant now);
    /// `rto` is how long an ack may take.
    void on_feedback(const PathFeedback& feedback, Duration rto, Instant now);

private:
    struct Probe {
        std::size_t size = 0;
        Instant sent;
    };

    void on_probe_lost(std::size_t size, Instant now);
    void fall_to_base();
    void bisect();

    std::size_t size_ = base_datagram_bytes;
    /// The largest size that is not known to fail, and the one to try next.
    std::size_t ceiling_ = max_datagram_bytes;
    std::size_t candidate_ = max_datagram_bytes;
    int failures_ = 0;
    std::optional<Probe> in_flight_;
    Instant next_probe_;
    Instant next_raise_;

    /// Since the last probe, a flush has had more to send than one packet holds.
    bool wants_more_ = false;
    /// A packet may have been lost for its size, so `size_` is to be confirmed.
    bool in_doubt_ = false;
    /// When the last packet over the base size left.
    Instant last_large_ = Instant::min();
    PathFeedback previous_{.sent = Instant::min()};
};

} // namespace mazewars::net
