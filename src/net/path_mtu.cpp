#include "net/path_mtu.hpp"

namespace mazewars::net {
namespace {

/// RFC 8899's MAX_PROBES and PMTU_RAISE_TIMER.
constexpr int max_probes = 3;
constexpr Duration raise_interval = 600s;
/// The wait after a probe that was lost or that only confirmed, so that probes stay a small load.
constexpr Duration probe_interval = 1s;
/// The search ends this near the ceiling.
constexpr std::size_t search_precision = 16;
/// If pings that ride in large packets go unanswered this long, the path may be a black hole.
constexpr Duration black_hole_timeout = 400ms;

} // namespace

void PathMtu::on_flush(std::size_t largest, std::size_t total, Duration unanswered, Instant now) {
    wants_more_ = wants_more_ || total > size_;
    if (largest > base_datagram_bytes) {
        last_large_ = now;
        if (unanswered >= black_hole_timeout) {
            fall_to_base();
        }
    }
}

std::optional<std::size_t> PathMtu::take_probe(Instant now) {
    if (in_flight_ || now < next_probe_) {
        return std::nullopt;
    }
    if (candidate_ == size_ && now >= next_raise_) {
        candidate_ = ceiling_ = max_datagram_bytes;
    }
    if (std::exchange(in_doubt_, false)) {
        in_flight_ = {size_, now};
    } else if (candidate_ > size_ && std::exchange(wants_more_, false)) {
        in_flight_ = {candidate_, now};
    }
    return in_flight_ ? std::optional(in_flight_->size) : std::nullopt;
}

void PathMtu::on_probe_acked(std::size_t size, Instant now) {
    if (!in_flight_ || in_flight_->size != size) {
        return;
    }
    in_flight_.reset();
    if (size == size_) {
        next_probe_ = now + probe_interval;
    } else {
        size_ = size;
        bisect();
    }
}

void PathMtu::on_feedback(const PathFeedback& feedback, Duration rto, Instant now) {
    const PathFeedback previous = std::exchange(previous_, feedback);
    if (feedback.packets_lost > previous.packets_lost && last_large_ >= previous.sent) {
        in_doubt_ = size_ > base_datagram_bytes;
    }
    // A probe counts as lost only once a later ping has come through, and so not in an outage.
    if (in_flight_ && feedback.sent > in_flight_->sent && now - in_flight_->sent >= rto) {
        on_probe_lost(std::exchange(in_flight_, std::nullopt)->size, now);
    }
}

void PathMtu::on_probe_lost(std::size_t size, Instant now) {
    next_probe_ = now + probe_interval;
    next_raise_ = now + raise_interval;
    if (size == size_) {
        fall_to_base();
    } else if (++failures_ == max_probes) {
        ceiling_ = size - 1;
        bisect();
    }
}

/// Small packets cost little, so this is done on suspicion. One probe can then undo it.
void PathMtu::fall_to_base() {
    candidate_ = std::exchange(size_, base_datagram_bytes);
    failures_ = 0;
    in_flight_.reset();
    in_doubt_ = false;
}

void PathMtu::bisect() {
    candidate_ = ceiling_ - size_ < search_precision ? size_ : (size_ + ceiling_ + 1) / 2;
    failures_ = 0;
}

} // namespace mazewars::net
