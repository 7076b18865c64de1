#include "net/reliable.hpp"

namespace mazewars::net {
namespace {

constexpr int segment_number_bits = 32;
/// The size of a segment's frame header. Counting it also bounds a backlog of empty messages.
constexpr std::size_t segment_overhead = 8;
/// Up to this size a segment is resent on its RTO alone. A larger one also waits until a later ping
/// has come through, as in RACK: it may only be in a long queue, which a copy would make longer.
constexpr std::size_t small_segment_bytes = 128;

/// Linear backoff: each retransmission adds a quarter of the RTO, which eases the load on a dead
/// link. The cap of 1 s (or the RTO, if longer) keeps recovery quick when the link returns.
Duration backed_off_rto(int transmissions, Duration rto) {
    return std::min(rto * (3 + transmissions) / 4, std::max<Duration>(rto, 1s));
}

} // namespace

std::size_t ReliableSender::Outgoing::cost() const {
    return bytes.size() + segment_overhead;
}

bool ReliableSender::queue(ByteView message) {
    if (message.size() > max_reliable_bytes ||
        backlog_bytes_ + message.size() > max_backlog_bytes) {
        return false;
    }
    do {
        const ByteView part = message.first(std::min(message.size(), segment_bytes));
        message = message.subspan(part.size());
        segments_.push_back({.bytes = {part.begin(), part.end()}, .ends_message = message.empty()});
        backlog_bytes_ += segments_.back().cost();
    } while (!message.empty());
    return true;
}

bool ReliableSender::acknowledge(const Ack& ack) {
    const std::uint64_t next = expand_sequence(ack.next, segment_number_bits, oldest_);
    for (std::uint64_t number = oldest_; number < next; ++number) {
        if (!mark_acked(number)) {
            return false;
        }
    }
    for (std::size_t bit = 0; bit < 8 * ack.tail.size(); ++bit) {
        if ((ack.tail[bit / 8] >> (bit % 8) & 1) != 0 && !mark_acked(next + bit)) {
            return false;
        }
    }
    for (; !segments_.empty() && segments_.front().stage == Stage::Acked; ++oldest_) {
        backlog_bytes_ -= segments_.front().cost();
        acknowledged_bytes_ += segments_.front().cost();
        segments_.pop_front();
    }
    return true;
}

bool ReliableSender::mark_acked(std::uint64_t number) {
    if (number < oldest_) {
        return true;
    }
    if (number >= end() || segments_[number - oldest_].transmissions == 0) {
        return false;
    }
    Outgoing& segment = segments_[number - oldest_];
    if (segment.stage == Stage::InFlight) {
        in_flight_bytes_ -= segment.cost();
    }
    if (segment.stage != Stage::Acked) {
        pacer_.on_acked(segment.cost());
    }
    segment.stage = Stage::Acked;
    return true;
}

bool ReliableSender::in_bulk_transfer() const {
    return backlog_bytes_ > segment_bytes;
}

void ReliableSender::write(PacketWriter& writer, Instant now, const RttEstimator& rtt,
                           Instant answered_up_to) {
    pacer_.advance(now, rtt);
    const std::size_t count = std::min(segments_.size(), segment_window);
    for (std::size_t place = 0; place < count; ++place) {
        Outgoing& segment = segments_[place];
        if (segment.stage == Stage::InFlight &&
            (segment.bytes.size() <= small_segment_bytes || segment.sent <= answered_up_to) &&
            now - segment.sent >= backed_off_rto(segment.transmissions, rtt.rto())) {
            segment.stage = Stage::Waiting;
            in_flight_bytes_ -= segment.cost();
            pacer_.on_lost(segment.cost());
        }
    }
    for (std::size_t place = 0; place < count; ++place) {
        Outgoing& segment = segments_[place];
        if (segment.stage != Stage::Waiting) {
            continue;
        }
        if (!pacer_.admit(segment.cost(), in_flight_bytes_)) {
            return;
        }
        segment.stage = Stage::InFlight;
        segment.sent = now;
        ++segment.transmissions;
        in_flight_bytes_ += segment.cost();
        writer.add(ReliableSegment{static_cast<std::uint32_t>(oldest_ + place),
                                   segment.ends_message, segment.bytes});
    }
}

std::optional<CloseCause> ReliableReceiver::accept(const ReliableSegment& segment,
                                                   std::vector<Message>& messages) {
    const std::uint64_t number = expand_sequence(segment.number, segment_number_bits, next_);
    if (number >= next_ + segment_window) {
        return CloseCause::Violation;
    }
    if (number >= next_) {
        reorder_buffer_.try_emplace(number, Incoming{{segment.tail.begin(), segment.tail.end()},
                                                     segment.ends_message != 0});
    }
    for (; !reorder_buffer_.empty() && reorder_buffer_.begin()->first == next_; ++next_) {
        const Incoming part = std::move(reorder_buffer_.extract(reorder_buffer_.begin()).mapped());
        if (message_.size() + part.bytes.size() > max_reliable_bytes) {
            return CloseCause::Overflow;
        }
        message_.insert(message_.end(), part.bytes.begin(), part.bytes.end());
        if (part.ends_message) {
            messages.push_back({std::exchange(message_, {}), Delivery::Reliable});
        }
    }
    return std::nullopt;
}

void ReliableReceiver::write_ack(PacketWriter& writer) const {
    std::array<std::uint8_t, segment_window / 8> bits{};
    std::size_t used = 0;
    for (const auto& [number, segment] : reorder_buffer_) {
        const std::size_t bit = number - next_;
        bits.at(bit / 8) |= static_cast<std::uint8_t>(1U << (bit % 8));
        used = bit / 8 + 1;
    }
    writer.add(Ack{static_cast<std::uint32_t>(next_), ByteView(bits).first(used)});
}

bool ReliableReceiver::has_reached(std::uint32_t end) const {
    return expand_sequence(end, segment_number_bits, next_) <= next_;
}

} // namespace mazewars::net
